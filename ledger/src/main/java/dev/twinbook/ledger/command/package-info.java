/** Checks a command's fields, and turns them into an action of the rules. It does no I/O. */
package dev.twinbook.ledger.command;
