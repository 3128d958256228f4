/** Reads statement files, in each known format. */
package dev.twinbook.finance.statement.read;
