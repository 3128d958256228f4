/** Runs Kafka Streams over the events topic, and feeds Redis and the SQL tables. */
package dev.twinbook.projections.stream;
