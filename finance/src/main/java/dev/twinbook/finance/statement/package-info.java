/** A statement of a bank or a payment processor, once it has been read. */
package dev.twinbook.finance.statement;
