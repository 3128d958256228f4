package dev.twinbook.replication.failover;

import dev.twinbook.runtime.UnavailableException;
import dev.twinbook.runtime.database.Database;
import dev.twinbook.schemas.event.Event;
import dev.twinbook.schemas.event.Step;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Set;

/** Tells set-aside events from made-up ones. */
public record SetAsideCheck(List<Database> cities) {
    /**
     * Whether the cities have set aside each of these events, and each settlement.
     *
     * @param events at least one, of one Set
     * @param settled for some of the events, the outcome that an operator is said to have given the step
     * @throws UnavailableException if a city that might hold the rest does not answer
     */
    public boolean holds(List<Event> events, Map<Event, Step.Outcome> settled) {
        String set = events.get(0).set();
        LongSummaryStatistics seqs = events.stream().mapToLong(Event::seq).summaryStatistics();
        // A settlement may come at any later seq.
        long last = settled.isEmpty() ? seqs.getMax() : Long.MAX_VALUE;
        Set<Event> missing = new HashSet<>(events);
        TailSurvey survey = new TailSurvey();
        List<UnavailableException> unread = new ArrayList<>();
        for (Database city : cities) {
            try {
                new SetAside(city).forEachBatch(set, seqs.getMin(), last, batch -> {
                    batch.forEach(missing::remove);
                    batch.forEach(survey::add);
                });
            } catch (UnavailableException down) {
                unread.add(down);
            }
            if (missing.isEmpty()
                    && settled.entrySet().stream()
                            .allMatch(said -> survey.settlement(said.getKey()) == said.getValue())) {
                return true;
            }
        }
        if (!unread.isEmpty()) {
            throw unread.get(0);
        }
        return false;
    }
}
