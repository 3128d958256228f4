/** The settings that the whole deployment shares, which the control Set stores. */
package dev.twinbook.ledger.control;
