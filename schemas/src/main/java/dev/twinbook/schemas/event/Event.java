package dev.twinbook.schemas.event;

import dev.twinbook.schemas.reply.Effect;
import dev.twinbook.schemas.reply.Reason;
import dev.twinbook.schemas.reply.Reply;
import dev.twinbook.schemas.reply.Status;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What one command did. {@code Event.avsc} documents the fields, here and in the records within. */
public record Event(
        String set,
        long generation,
        long seq,
        Instant time,
        EventType type,
        String command,
        @Nullable Digest digest,
        Origin origin,
        Status status,
        @Nullable Reason reason,
        @Nullable String message,
        @Nullable String reference,
        @Nullable Map<String, String> metadata,
        List<Entry> entries,
        List<Account> accounts,
        @Nullable Order order,
        @Nullable Hold hold,
        @Nullable String reverses,
        @Nullable Setting setting,
        List<Step> steps,
        @Nullable Cause cause,
        @Nullable NotificationChange notifying,
        @Nullable Document document,
        @Nullable LocalDate effectiveOn,
        boolean imported,
        @Nullable Long upTo,
        @Nullable BatchPlace batch,
        @Nullable List<PartChange> partChanges,
        @Nullable Approval approval) {

    /** The id that a client would know it by, even where another Set took the command. */
    public String clientCommand() {
        return cause == null ? command : cause.command();
    }

    /** Whether a member of a batch made it. Only the batch's own event answers the client. */
    public boolean ofBatchMember() {
        return batch != null && !batch.id().equals(command);
    }

    public Reply reply() {
        return new Reply(command, status, set, seq, reason, message, false, generation, movedUpTo(), rejectedMember());
    }

    /** What a dry run shows of the event. For a request for approval, that is what would be booked once it is given. */
    public Effect effect() {
        Stream<Effect.BalanceChange> changes = approval != null && type == EventType.APPROVAL_REQUESTED
                ? approval.entries().stream()
                        .map(entry -> new Effect.BalanceChange(entry.account(), entry.currency(), entry.amount(), null))
                : entries.stream()
                        .map(entry -> new Effect.BalanceChange(
                                entry.account(), entry.currency(), entry.amount(), entry.balance()));
        return new Effect(command, status, message, changes.toList());
    }

    /** What a transfer with {@code up_to} moved. */
    public @Nullable Long movedUpTo() {
        return upTo == null ? null : entries.get(1).amount();
    }

    /** The index of the member that caused a batch's rejection. */
    public @Nullable Integer rejectedMember() {
        return batch == null || status != Status.REJECTED ? null : batch.index();
    }

    public Event withDocument(Document other) {
        return new Event(
                set,
                generation,
                seq,
                time,
                type,
                command,
                digest,
                origin,
                status,
                reason,
                message,
                reference,
                metadata,
                entries,
                accounts,
                order,
                hold,
                reverses,
                setting,
                steps,
                cause,
                notifying,
                other,
                effectiveOn,
                imported,
                upTo,
                batch,
                partChanges,
                approval);
    }

    /** Only the fields that are always small, with another message. */
    public Event withoutChanges(String why) {
        return new Event(
                set,
                generation,
                seq,
                time,
                type,
                command,
                digest,
                origin,
                status,
                reason,
                why,
                reference,
                null,
                List.of(),
                List.of(),
                null,
                null,
                reverses,
                null,
                List.of(),
                cause,
                notifying,
                null,
                effectiveOn,
                imported,
                null,
                batch,
                null,
                null);
    }
}
