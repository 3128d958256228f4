/** Writes and reads a city's Redis cache. */
package dev.twinbook.projections.redis;
