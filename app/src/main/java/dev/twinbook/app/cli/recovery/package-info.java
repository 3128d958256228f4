/** The commands for audits, backups, drills and failover. */
package dev.twinbook.app.cli.recovery;
