/** The reports on the books, each read at a consistent cut. */
package dev.twinbook.finance.report;
