/** Prepares the databases and sandboxes that restores and drills fill. */
package dev.twinbook.app.recovery;
