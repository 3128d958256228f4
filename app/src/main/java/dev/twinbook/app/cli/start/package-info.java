/** The commands that check a configuration, and start a node or a sandbox. */
package dev.twinbook.app.cli.start;
