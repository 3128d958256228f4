package dev.twinbook.ledger.rules;

import dev.twinbook.schemas.event.EventType;
import java.time.Instant;

/** A time at which a hold, an order or an approval changes by itself. It is also the action that makes that change. */
public record Deadline(Instant time, Deadline.Target of, String name) implements Action {
    public enum Target {
        HOLD,
        ORDER,
        /** Its name is the command's id, with the Set after an {@code @}. */
        APPROVAL
    }

    private static final String ZEROS = "000000000000000";

    /** The key before all deadlines at or after that time, and after all earlier ones. */
    public static String keyAt(Instant time) {
        String millis = Long.toString(time.toEpochMilli());
        return ZEROS.substring(millis.length()) + millis;
    }

    String key() {
        return keyAt(time) + of.ordinal() + name;
    }

    public Command command() {
        return Command.repeatable(Names.OWN + "deadline." + name, Names.setOf(name), this);
    }

    @Override
    public EventType decide(EventDraft draft) throws Refusal {
        return switch (of) {
            case HOLD -> Holds.expire(draft, name);
            case ORDER -> Orders.passDeadline(draft, name);
            case APPROVAL -> Approvals.expire(draft, name.substring(0, name.lastIndexOf('@')));
        };
    }
}
