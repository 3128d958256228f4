package dev.twinbook.ledger.rules;

import dev.twinbook.schemas.event.EventType;
import java.time.Instant;

/** A time at which a hold or an order changes by itself. It is also the action that makes that change. */
public record Deadline(Instant time, Deadline.Target of, String name) implements Action {
    public enum Target {
        HOLD,
        ORDER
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
        return of == Target.HOLD ? Holds.expire(draft, name) : Orders.passDeadline(draft, name);
    }
}
