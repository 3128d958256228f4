/** The {@code twinbook} program. Start at {@code cli.Main} for the commands, and at {@code node.Node} for a server. */
package dev.twinbook.app;
