/** The rules that pair a statement's lines with entries of the books. They do no I/O. */
package dev.twinbook.finance.reconcile.match;
