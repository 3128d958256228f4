/** Puts payouts in files for banks that have no API, and books what those banks' statements say of them. */
package dev.twinbook.finance.payfile;
