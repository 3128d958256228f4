package dev.twinbook.finance.reconcile.match;

import dev.twinbook.ledger.rules.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Money that moves between two accounts of one subject stays in the bank account, so it has no line. */
final class OwnTransfers {
    /** @param payment the step of a transfer between Sets, or else the command and its Set */
    private record Key(String payment, String currency, long amount) {}

    private OwnTransfers() {}

    static void cancel(List<MatchItem<Booking>> ours) {
        if (ours.stream()
                        .filter(entry -> !entry.done)
                        .map(entry -> entry.value.account())
                        .distinct()
                        .limit(2)
                        .count()
                < 2) {
            return;
        }
        Map<Key, List<MatchItem<Booking>>> waiting = new HashMap<>();
        for (MatchItem<Booking> entry : ours) {
            if (entry.done || !entry.due()) {
                continue;
            }
            Booking it = entry.value;
            String payment = it.step() != null ? it.step() : it.command() + "@" + Names.setOf(it.account());
            List<MatchItem<Booking>> others =
                    waiting.getOrDefault(new Key(payment, entry.currency, -entry.amount), List.of());
            if (others.isEmpty()
                    || others.get(others.size() - 1).value.account().equals(it.account())) {
                waiting.computeIfAbsent(new Key(payment, entry.currency, entry.amount), unused -> new ArrayList<>(1))
                        .add(entry);
            } else {
                others.remove(others.size() - 1).done = true;
                entry.done = true;
            }
        }
    }
}
