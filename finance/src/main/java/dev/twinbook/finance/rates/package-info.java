/** Exchange rates from a file, and exact conversion by them. */
package dev.twinbook.finance.rates;
