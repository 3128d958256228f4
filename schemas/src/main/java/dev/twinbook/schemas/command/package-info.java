/** A command as it arrives, and its limits. */
package dev.twinbook.schemas.command;
