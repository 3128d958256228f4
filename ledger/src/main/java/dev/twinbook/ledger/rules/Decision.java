package dev.twinbook.ledger.rules;

import dev.twinbook.schemas.event.Event;
import dev.twinbook.schemas.reply.Reply;
import org.jspecify.annotations.Nullable;

/**
 * The answer to a command.
 *
 * @param event what to store; null for a duplicate, and for a refusal that is not remembered
 */
public record Decision(Reply reply, @Nullable Event event) {}
