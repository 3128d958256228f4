/** Reads the books' entries for a reconciliation, and stores its outcome. */
package dev.twinbook.finance.reconcile.source;
