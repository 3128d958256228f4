/** Keeps each Set's log in every city, and opens it for the writer. */
package dev.twinbook.replication.cities;
