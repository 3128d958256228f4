/** Reads tables as people save them: CSV or XLSX, with their headings, dates, amounts and currencies. */
package dev.twinbook.finance.table;
