/** Keeps a Set's folded state in RocksDB, behind a cache. */
package dev.twinbook.ledger.state;
