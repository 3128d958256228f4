/** The entry point of {@code twinbook}, and the commands for payments and administration. */
package dev.twinbook.app.cli;
