package dev.twinbook.schemas.event;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A command that waits for a second identity, as an event leaves it. */
public record Approval(
        Step.Opening opening,
        List<String> creators,
        boolean admin,
        @Nullable Map<String, String> metadata,
        String type,
        String kind,
        String action,
        List<Approval.PlannedEntry> entries,
        List<Approval.Amount> amounts,
        @Nullable String previous,
        long seq,
        Instant deadline,
        Approval.State state,
        @Nullable String reason) {

    public enum State {
        PENDING,
        APPROVED,
        DECLINED,
        EXPIRED
    }

    public record PlannedEntry(String account, String currency, long amount) {
        public static PlannedEntry of(Entry entry) {
            return new PlannedEntry(entry.account(), entry.currency(), entry.amount());
        }
    }

    public record Amount(String currency, long amount) {}

    /** The id of the command that waits. */
    public String command() {
        return opening.command();
    }

    /** The name of the identity that sent the command. */
    public String maker() {
        return opening.origin().token();
    }

    public Approval in(State next, @Nullable String why) {
        return new Approval(
                opening, creators, admin, metadata, type, kind, action, entries, amounts, previous, seq, deadline, next,
                why);
    }

    public Approval requestedAgain(long newSeq, Instant newDeadline) {
        return new Approval(
                opening,
                creators,
                admin,
                metadata,
                type,
                kind,
                action,
                entries,
                amounts,
                previous,
                newSeq,
                newDeadline,
                state,
                reason);
    }
}
