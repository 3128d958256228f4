/** Imports outside statements, and keeps the breaks between them and the books. */
package dev.twinbook.finance.reconcile;
