/** Compares the logs with each other, and Kafka, Redis, SQL and the writers' state with the logs. */
package dev.twinbook.audit.check;
