package dev.twinbook.replication.failover;

import dev.twinbook.ledger.control.SetSpec;
import dev.twinbook.replication.election.Placement;
import dev.twinbook.runtime.UnavailableException;
import dev.twinbook.runtime.database.Database;
import dev.twinbook.schemas.event.Event;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** One Set's set-aside events in both its cities. A city that does not answer is left out, and named. */
public final class SetAsideTail {
    private final SetSpec spec;
    private final Map<String, Database> cities;
    private final Map<String, String> unread = new LinkedHashMap<>();

    public SetAsideTail(SetSpec spec, Map<String, Database> cities) {
        this.spec = spec;
        this.cities = cities;
    }

    /** Passes on each batch's events, in each city oldest first. */
    public void forEachBatch(Consumer<List<Event>> consumer) {
        inEachCity((city, stored) -> stored.forEachBatch(spec.name(), consumer));
    }

    public TailSurvey survey() {
        TailSurvey survey = new TailSurvey();
        forEachBatch(events -> events.forEach(survey::add));
        return survey;
    }

    /** The first events after a generation and a seq. */
    public List<Event> page(long generation, long seq, int limit) {
        List<Event> events = new ArrayList<>();
        inEachCity((city, stored) -> events.addAll(stored.page(spec.name(), generation, seq, limit)));
        return events.stream()
                .sorted(Comparator.comparingLong(Event::generation).thenComparingLong(Event::seq))
                .limit(limit)
                .toList();
    }

    /** By city. */
    public Map<String, SetAside.Count> counts() {
        Map<String, SetAside.Count> counts = new LinkedHashMap<>();
        inEachCity((city, stored) -> stored.counts().stream()
                .filter(count -> count.set().equals(spec.name()))
                .forEach(count -> counts.put(city, count)));
        return counts;
    }

    /** Each city that was left out so far, with the reason. */
    public List<String> unread() {
        return List.copyOf(unread.values());
    }

    /** A city that only copies the Set has nothing that its writer did not have. */
    private void inEachCity(BiConsumer<String, SetAside> read) {
        cities.forEach((city, database) -> {
            if (Placement.isMember(spec, city) && !unread.containsKey(city)) {
                try {
                    read.accept(city, new SetAside(database));
                } catch (UnavailableException e) {
                    unread.put(city, city + ", which does not answer: " + e.getMessage());
                }
            }
        });
    }
}
