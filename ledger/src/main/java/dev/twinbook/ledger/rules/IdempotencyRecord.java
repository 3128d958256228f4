package dev.twinbook.ledger.rules;

import static java.util.Objects.requireNonNull;

import dev.twinbook.schemas.event.Digest;
import dev.twinbook.schemas.event.Entry;
import dev.twinbook.schemas.event.Event;
import dev.twinbook.schemas.event.EventType;
import dev.twinbook.schemas.event.Step;
import dev.twinbook.schemas.reply.Reason;
import dev.twinbook.schemas.reply.Reply;
import dev.twinbook.schemas.reply.Status;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What is remembered of a command id, for ever.
 *
 * @param token the name of the token that sent the command
 * @param legs what a transfer moved, so that it can be reversed; empty for other commands
 * @param reference that of a transfer, which its reversal carries; null for other commands
 * @param amount as in the reply
 * @param index as in the reply
 */
public record IdempotencyRecord(
        Digest digest,
        String token,
        long generation,
        long seq,
        Status status,
        @Nullable Reason reason,
        @Nullable String message,
        List<Leg> legs,
        boolean reversed,
        Instant time,
        @Nullable LocalDate effectiveOn,
        @Nullable String reference,
        @Nullable Long amount,
        @Nullable Integer index) {

    static IdempotencyRecord of(Event event, Digest digest) {
        List<Leg> legs = new ArrayList<>(1);
        if (event.type() == EventType.TRANSFERRED) {
            for (int i = 0; i < event.entries().size(); i += 2) {
                Entry credit = event.entries().get(i + 1);
                legs.add(new Leg(
                        event.entries().get(i).account(), credit.account(), credit.amount(), credit.currency()));
            }
        } else if (event.type() == EventType.TRANSFER_SENT || event.type() == EventType.TRANSFER_ARRIVED) {
            Step step = event.steps().get(0);
            legs.add(new Leg(step.account(), requireNonNull(step.counterparty()), step.amount(), step.currency()));
        }
        return new IdempotencyRecord(
                digest,
                event.origin().token(),
                event.generation(),
                event.seq(),
                event.status(),
                event.reason(),
                event.message(),
                legs,
                false,
                event.time(),
                event.effectiveOn(),
                legs.isEmpty() ? null : event.reference(),
                event.movedUpTo(),
                event.rejectedMember());
    }

    public boolean isFrom(Caller caller) {
        return token.equals(caller.origin().token());
    }

    /** The day on which the command's event counts in the books. */
    LocalDate effectiveDay(ZoneId zone) {
        return effectiveOn != null ? effectiveOn : LocalDate.ofInstant(time, zone);
    }

    public IdempotencyRecord withReversed(boolean isReversed) {
        return new IdempotencyRecord(
                digest,
                token,
                generation,
                seq,
                status,
                reason,
                message,
                legs,
                isReversed,
                time,
                effectiveOn,
                reference,
                amount,
                index);
    }

    public Reply reply(String id, String set, boolean duplicate) {
        return new Reply(id, status, set, seq, reason, message, duplicate, generation, amount, index);
    }
}
