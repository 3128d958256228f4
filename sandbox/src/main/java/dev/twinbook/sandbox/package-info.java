/** Starts real PostgreSQL, Kafka and Redis servers on loopback. */
package dev.twinbook.sandbox;
