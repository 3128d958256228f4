/** Checks a file of accounts or past transfers against the ledger, and makes its commands. */
package dev.twinbook.finance.imports;
