/** The chart of accounts, which puts each account on a line of the financial statements. */
package dev.twinbook.finance.chart;
