package dev.twinbook.ledger.rules;

import dev.twinbook.schemas.event.Entry;
import dev.twinbook.schemas.event.Event;
import dev.twinbook.schemas.event.EventType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The prefixes of account names that have endpoints in a Set. Such an endpoint subscribes in the name of a payee like
 * {@code seller:*@eu}, which no account can have.
 */
public record NotifiedPrefixes(List<String> prefixes) {
    /** Only the endpoints of prefixes are told of these. */
    static final List<EventType> TRANSFERS = List.of(
            EventType.TRANSFERRED,
            EventType.TRANSFER_REVERSED,
            EventType.HOLD_CAPTURED,
            EventType.TRANSFER_SENT,
            EventType.TRANSFER_RETURNED,
            EventType.MONEY_RECEIVED);

    private static final String KEY = "all";
    private static final String WILDCARD = "*";

    /** @param set null for every Set, which has a payee of its own in each */
    public static String payee(String prefix, @Nullable String set) {
        return prefix + WILDCARD + (set == null ? "" : "@" + set);
    }

    /** Null if the payee is an account. */
    public static @Nullable String prefixOf(String payee) {
        int end = payee.indexOf(WILDCARD);
        return end < 0 ? null : payee.substring(0, end);
    }

    public static boolean covers(String prefix, String account) {
        return account.startsWith(prefix) && !Names.isOwn(account);
    }

    /** One read from memory, which is all that a transfer pays in a Set without any. */
    static List<String> in(StateView state) {
        NotifiedPrefixes stored = state.get(StateTable.NOTIFIED_PREFIXES, KEY);
        return stored == null ? List.of() : stored.prefixes;
    }

    /** Follows a change of a payee's endpoints. */
    static void update(State state, String payee) {
        String prefix = prefixOf(payee);
        if (prefix != null) {
            List<String> prefixes = new ArrayList<>(in(state));
            prefixes.remove(prefix);
            if (!Subscribers.of(state, payee).feeds().isEmpty()) {
                prefixes.add(prefix);
            }
            state.put(StateTable.NOTIFIED_PREFIXES, KEY, new NotifiedPrefixes(List.copyOf(prefixes)));
        }
    }

    /** What a transfer moved into and out of the prefix's accounts. Imported history is no news. */
    static List<Entry> transferEntries(Event event, String prefix) {
        boolean transfer = event.type() == EventType.MONEY_RECEIVED
                ? event.metadata() != null && event.metadata().containsKey(BetweenSets.SENDER)
                : TRANSFERS.contains(event.type());
        return !transfer || event.imported()
                ? List.of()
                : event.entries().stream()
                        .filter(entry -> covers(prefix, entry.account()))
                        .toList();
    }
}
