/** Closes periods, which fixes their reports. */
package dev.twinbook.finance.close;
