/** Sends each committed batch from the log to the events topic, through Debezium. */
package dev.twinbook.projections.relay;
