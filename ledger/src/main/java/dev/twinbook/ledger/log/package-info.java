/** Each Set's append-only, hash-chained log in PostgreSQL. */
package dev.twinbook.ledger.log;
