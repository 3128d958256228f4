/** Answers cached reads from Redis, or from the writer when Redis cannot. */
package dev.twinbook.gateway.cache;
