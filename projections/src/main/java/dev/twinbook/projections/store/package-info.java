/** What Redis and the SQL tables have in common as stores that are derived from the log. */
package dev.twinbook.projections.store;
