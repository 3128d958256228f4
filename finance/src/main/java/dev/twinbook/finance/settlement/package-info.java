/** Pays merchants what they were owed at the end of a day. */
package dev.twinbook.finance.settlement;
