package dev.twinbook.finance.reconcile.match;

import dev.twinbook.finance.statement.StatementEntry;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** The matches of one run: how many of each rule, and the first few. */
public final class Matches {
    private static final int MAX_SHOWN = 200;

    private final Map<Match.Rule, Long> counts = new EnumMap<>(Match.Rule.class);
    private final List<Match> first = new ArrayList<>();

    Matches() {
        for (Match.Rule rule : Match.Rule.values()) {
            counts.put(rule, 0L);
        }
    }

    void add(Match.Rule rule, List<MatchItem<Booking>> ours, List<MatchItem<StatementEntry>> theirs) {
        ours.forEach(entry -> entry.done = true);
        for (int i = 0; i < theirs.size(); i++) {
            theirs.get(i).done = true;
            theirs.get(i).account =
                    ours.get(ours.size() == theirs.size() ? i : 0).value.account();
        }
        counts.merge(rule, (long) theirs.size(), Long::sum);
        if (first.size() < MAX_SHOWN && ours.size() + theirs.size() <= MAX_SHOWN) {
            first.add(new Match(rule, MatchItem.values(ours), MatchItem.values(theirs)));
        }
    }

    /** Of lines. */
    public Map<Match.Rule, Long> counts() {
        return counts;
    }

    public List<Match> first() {
        return first;
    }
}
