/** Writes a report's rows as text, CSV, JSON, XLSX or an hledger journal. */
package dev.twinbook.finance.report.sheet;
