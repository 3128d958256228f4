package dev.twinbook.ledger.rules;

import dev.twinbook.schemas.event.Event;
import dev.twinbook.schemas.reply.Reply;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The answer to a command.
 *
 * @param memberEvents what the members of an accepted batch did, to be stored before the event
 * @param event what to store; null for a duplicate, and for a refusal that is not remembered
 */
public record Decision(
        Reply reply, List<Event> memberEvents, @Nullable Event event) {}
