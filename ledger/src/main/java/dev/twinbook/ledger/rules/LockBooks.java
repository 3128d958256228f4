package dev.twinbook.ledger.rules;

import dev.twinbook.schemas.event.EventType;
import dev.twinbook.schemas.event.Setting;
import dev.twinbook.schemas.reply.Reason;
import dev.twinbook.schemas.reply.Reply;
import dev.twinbook.schemas.reply.Status;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/** Makes a Set refuse every effective date up to and including a day. No client can send it. */
public record LockBooks(LocalDate through) implements Action {
    public static final String KEY = "closed_through";

    public static Command command(String set, LocalDate through) {
        return Command.repeatable(Names.OWN + "lock." + through, set, new LockBooks(through));
    }

    /** Whether the reply to {@link #command} says that the day is locked, by this command or an earlier one. */
    public static boolean isLocked(Reply reply) {
        return reply.status() == Status.ACCEPTED || reply.reason() == Reason.PERIOD_CLOSED;
    }

    /** Null if the Set has no locked day. */
    static @Nullable LocalDate closedThrough(StateView state) {
        Setting lock = state.get(StateTable.SETTINGS, KEY);
        return lock == null || lock.value() == null ? null : LocalDate.parse(lock.value());
    }

    @Override
    public EventType decide(EventDraft draft) throws Refusal {
        LocalDate locked = closedThrough(draft.state);
        if (locked != null && !through.isAfter(locked)) {
            throw new Refusal(Reason.PERIOD_CLOSED, "the books are already closed through " + locked);
        }
        // A Set's time never goes back, so after this check no event without a date can fall on a locked day either.
        if (through.toEpochDay() >= draft.context.day()) {
            throw new Refusal(
                    Reason.INVALID, through + " has not ended by the clock of the Set " + draft.context.set());
        }
        new PutSetting(KEY, through.toString(), null).decide(draft);
        return EventType.BOOKS_LOCKED;
    }
}
