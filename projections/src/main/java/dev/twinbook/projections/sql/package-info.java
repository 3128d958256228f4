/** Writes and queries the SQL read tables. */
package dev.twinbook.projections.sql;
