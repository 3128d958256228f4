/** The answer to a command. */
package dev.twinbook.schemas.reply;
