/** Measures how far Redis and the SQL tables are behind the log, for cached reads and for back-pressure. */
package dev.twinbook.projections.freshness;
