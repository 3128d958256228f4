package dev.twinbook.projections.sql;

import dev.twinbook.ledger.rules.BetweenSets;
import dev.twinbook.schemas.event.Entry;
import dev.twinbook.schemas.event.Event;
import dev.twinbook.schemas.event.EventType;
import dev.twinbook.schemas.event.Step;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An event that moved money.
 *
 * @param effectiveOn null if it counts on the day on which it was booked
 * @param payer with the payee, the two accounts behind an order or a transfer between Sets, whose entries may show only
 *     one of them
 */
public record Transaction(
        String id,
        String set,
        long seq,
        Instant time,
        @Nullable LocalDate effectiveOn,
        EventType type,
        @Nullable String reference,
        @Nullable Map<String, String> metadata,
        String actor,
        List<Entry> entries,
        @Nullable String order,
        @Nullable String payer,
        @Nullable String payee,
        @Nullable String reverses) {

    private record Parties(@Nullable String payer, @Nullable String payee) {}

    private static final Parties NO_PARTIES = new Parties(null, null);

    public static Transaction of(Event event) {
        Parties parties = parties(event);
        return new Transaction(
                event.clientCommand(),
                event.set(),
                event.seq(),
                event.time(),
                event.effectiveOn(),
                event.type(),
                event.reference(),
                event.metadata(),
                event.origin().token(),
                event.entries(),
                event.order() == null ? null : event.order().order(),
                parties.payer(),
                parties.payee(),
                event.reverses());
    }

    private static Parties parties(Event event) {
        if (event.order() != null) {
            return new Parties(event.order().payer(), event.order().onlyPayee());
        }
        if (!event.steps().isEmpty() && event.steps().get(0).kind() == Step.Kind.TRANSFER) {
            return new Parties(
                    event.steps().get(0).account(), event.steps().get(0).counterparty());
        }
        if (event.type() == EventType.MONEY_RECEIVED && event.metadata() != null) {
            return new Parties(
                    event.metadata().get(BetweenSets.SENDER),
                    event.entries().get(1).account());
        }
        return NO_PARTIES;
    }

    /** The account on the other side of the entry at an index, or null if there are several. */
    public @Nullable String counterparty(int index) {
        Entry entry = entries.get(index);
        if (type == EventType.TRANSFERRED || type == EventType.TRANSFER_REVERSED) {
            // Each leg is a debit and then its credit.
            return entries.get(index ^ 1).account();
        }
        if (payer != null
                && payee != null
                && (entry.account().equals(payer) || entry.account().equals(payee))) {
            return entry.account().equals(payer) ? payee : payer;
        }
        List<String> opposite = entries.stream()
                .filter(other -> (other.amount() < 0) != (entry.amount() < 0))
                .map(Entry::account)
                .distinct()
                .toList();
        return opposite.size() == 1 ? opposite.get(0) : null;
    }
}
