/** The protocol's replicas and witness, on PostgreSQL. */
package dev.twinbook.replication.postgres;
