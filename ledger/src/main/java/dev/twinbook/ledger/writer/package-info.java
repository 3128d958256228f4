/** The one thread that decides a Set's commands and commits their events. */
package dev.twinbook.ledger.writer;
