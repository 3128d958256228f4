/** The commands for reports, reconciliation, settlement and closing. */
package dev.twinbook.app.cli.finance;
