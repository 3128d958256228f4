/** The rules for accounts, transfers, holds, orders and steps. They are pure: one function decides a command, and one folds its event. */
package dev.twinbook.ledger.rules;
