/** What all commands share: finding the ledger, and laying answers out as text. */
package dev.twinbook.app.cli.common;
