package dev.twinbook.admin.jobs;

import dev.twinbook.gateway.access.Scope;
import dev.twinbook.gateway.api.Parameters;
import dev.twinbook.gateway.http.Answer;
import dev.twinbook.gateway.http.Api;
import dev.twinbook.gateway.http.Call;
import dev.twinbook.gateway.http.HttpRoutes;
import dev.twinbook.gateway.http.Problem;
import dev.twinbook.ledger.command.InvalidException;
import dev.twinbook.ledger.command.TextChecks;
import dev.twinbook.ledger.control.SetDirectory;
import dev.twinbook.ledger.control.SetSpec;
import dev.twinbook.ledger.rules.Names;
import dev.twinbook.projections.past.EventFilter;
import dev.twinbook.projections.past.EventLines;
import dev.twinbook.runtime.database.Database;
import dev.twinbook.schemas.event.EventType;
import java.io.Writer;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;

/** The admin port's call that prints the log. A follower asks again with the cursor, so that it holds no thread. */
public final class EventsApi implements Api {
    private record Printed(long events, String cursor) {}

    private static final List<String> PARAMETERS =
            List.of("set", "account", "order", "command", "type", "from", "to", "after", "limit", "cursor");

    private final Database database;
    private final SetDirectory sets;

    public EventsApi(Database database, SetDirectory sets) {
        this.database = database;
        this.sets = sets;
    }

    @Override
    public void addTo(HttpRoutes routes) {
        routes.post("/v1/jobs/events", Scope.READ, this::events);
    }

    private CompletableFuture<Answer> events(Call call) throws InvalidException {
        call.allowOnly(PARAMETERS);
        EventFilter filter = new EventFilter(
                Parameters.name(call, "account", sets),
                Parameters.name(call, "order", sets),
                call.query("command"),
                types(call),
                Parameters.time(call, "from"),
                Parameters.time(call, "to"));
        Map<String, EventLines.Place> places = places(call, chosenSets(call, filter));
        long limit = call.number("limit", Long.MAX_VALUE);
        return JobStream.answer(call, stream -> {
            try (Writer out = stream.output()) {
                long printed = new EventLines(database, filter).print(places, limit, out, stream);
                return new Printed(printed, cursor(places));
            }
        });
    }

    private List<String> chosenSets(Call call, EventFilter filter) throws InvalidException {
        String set = call.query("set");
        if (Names.CONTROL_SET.equals(set)) {
            if (!call.identity().has(Scope.ADMIN)) {
                throw new Problem(403, "the control Set's events need the scope admin");
            }
            return List.of(set);
        }
        if (set != null) {
            return List.of(TextChecks.set("set", set, sets));
        }
        String name = filter.account() != null ? filter.account() : filter.order();
        return name != null
                ? List.of(Names.setOf(name))
                : sets.all().stream().map(SetSpec::name).toList();
    }

    private static Map<String, EventLines.Place> places(Call call, List<String> chosen) {
        String cursor = call.query("cursor");
        if (cursor == null && call.query("after") != null && chosen.size() > 1) {
            throw new Problem(400, "each Set has its own seqs, so after needs a set");
        }
        Map<String, EventLines.Place> places = new TreeMap<>();
        chosen.forEach(set -> places.put(set, new EventLines.Place(0, cursor == null ? call.number("after", 0) : 0)));
        for (String place : cursor == null ? new String[0] : cursor.split(",", -1)) {
            if (!place.matches("[^:]+:[0-9]{1,18}:[0-9]{1,18}")) {
                throw new Problem(400, "cursor must be that of an earlier answer");
            }
            String[] parts = place.split(":", -1);
            places.replace(parts[0], new EventLines.Place(Long.parseLong(parts[1]), Long.parseLong(parts[2])));
        }
        return places;
    }

    private static String cursor(Map<String, EventLines.Place> places) {
        return places.entrySet().stream()
                .map(place -> place.getKey() + ":" + place.getValue().generation() + ":"
                        + place.getValue().seq())
                .collect(Collectors.joining(","));
    }

    private static Set<EventType> types(Call call) {
        String text = call.query("type");
        Set<EventType> types = EnumSet.noneOf(EventType.class);
        for (String word : text == null ? new String[0] : text.split(",", -1)) {
            types.add(Parameters.constant("each type", word.toLowerCase(Locale.ROOT), EventType.class));
        }
        return types;
    }
}
