package dev.twinbook.schemas.event;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Something that waits on another Set or on a bank, as an event leaves it. */
public record Step(
        String id,
        Step.Kind kind,
        Step.State state,
        String peer,
        String account,
        @Nullable String counterparty,
        @Nullable String order,
        long amount,
        String currency,
        Step.Opening opening,
        Step.@Nullable Outcome outcome,
        @Nullable String note,
        @Nullable PayoutDetails payout) {

    /** What is asked of the other side. Step ids are made from these names, so none is ever renamed. */
    public enum Kind {
        TRANSFER(false, true),
        /** Takes an order's price from a payer in another Set. */
        COLLECT(false, false),
        REFUND(false, true),
        CHARGE(true, false),
        BANK_REFUND(true, true),
        PAYOUT(true, true);

        private final boolean atBank;
        private final boolean outgoing;

        Kind(boolean atBank, boolean outgoing) {
            this.atBank = atBank;
            this.outgoing = outgoing;
        }

        /** Whether the peer is a channel, rather than a Set. */
        public boolean atBank() {
            return atBank;
        }

        /** Whether money leaves this Set, and so is in flight while the step is open. */
        public boolean outgoing() {
            return outgoing;
        }
    }

    /**
     * <pre>
     *   open ──────── answer ────────► closed ──┐
     *     │                              ▲      │ the bank says otherwise
     *   operator ─► settled ── agrees ───┘      ▼
     *                  └─ says otherwise ─► disputed ── operator ─► resolved
     * </pre>
     */
    public enum State {
        OPEN,
        SETTLED,
        CLOSED,
        DISPUTED,
        RESOLVED;

        /** Whether the other side has yet to answer. */
        public boolean unanswered() {
            return this == OPEN || this == SETTLED;
        }

        /** Whether nothing is left to do, for a saga or for an operator. */
        public boolean past() {
            return this == CLOSED || this == RESOLVED;
        }
    }

    public enum Outcome {
        SUCCEEDED,
        FAILED
    }

    /** The command that opened a step, which is owed a final answer, and its event. */
    public record Opening(
            String command,
            @Nullable Digest digest,
            Origin origin,
            @Nullable String reference,
            long generation,
            long seq,
            Instant time,
            long day) {}

    public Step in(State next, @Nullable Outcome booked, @Nullable String why) {
        return new Step(
                id, kind, next, peer, account, counterparty, order, amount, currency, opening, booked, why, payout);
    }

    public Step openedBy(Opening other) {
        return new Step(
                id, kind, state, peer, account, counterparty, order, amount, currency, other, outcome, note, payout);
    }

    public Step with(PayoutDetails details) {
        PayoutDetails stored = details.equals(PayoutDetails.NONE) ? null : details;
        return new Step(
                id, kind, state, peer, account, counterparty, order, amount, currency, opening, outcome, note, stored);
    }

    /** Never null, unlike {@link #payout}. */
    public PayoutDetails details() {
        return payout == null ? PayoutDetails.NONE : payout;
    }
}
