/** Lists and lookups over the SQL read tables and the query index. Every call blocks. */
package dev.twinbook.projections.query;
