/** The nodes of one city, and how they share its Sets. */
package dev.twinbook.replication.nodes;
