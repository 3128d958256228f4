package dev.twinbook.admin.console;

import dev.twinbook.audit.drill.DrillReport;
import dev.twinbook.gateway.access.Scope;
import dev.twinbook.gateway.http.Answer;
import dev.twinbook.gateway.http.Api;
import dev.twinbook.gateway.http.Call;
import dev.twinbook.gateway.http.Endpoint;
import dev.twinbook.gateway.http.HttpRoutes;
import dev.twinbook.gateway.http.Problem;
import dev.twinbook.ledger.control.Act;
import dev.twinbook.ledger.control.ControlView;
import dev.twinbook.ledger.control.ControlWriter;
import dev.twinbook.schemas.event.Origin;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The outcomes of the latest drills. A drill runs outside the deployment, so it reports here when it ends. */
public record DrillApi(String city, ControlView view, ControlWriter control) implements Api {
    /**
     * The part of a drill's report that is kept.
     *
     * @param reason why it ended before its comparison; null if it did not
     */
    public record Outcome(
            @Nullable Instant startedAt,
            @Nullable String source,
            boolean passed,
            long eventsReplayed,
            double secondsToRecover,
            long differenceCount,
            @Nullable String reason) {
        public static Outcome of(DrillReport report) {
            return new Outcome(
                    report.startedAt(),
                    report.source(),
                    report.passed(),
                    report.eventsReplayed(),
                    report.secondsToRecover(),
                    report.differenceCount(),
                    null);
        }

        /** For a drill that has no report. */
        public static Outcome failed(Instant startedAt, String source, String reason) {
            String line = reason.replaceAll("\\p{Cc}+", " ").strip();
            int end = line.offsetByCodePoints(0, Math.min(MAX_LINE, line.codePointCount(0, line.length())));
            return new Outcome(startedAt, source, false, 0, 0, 0, line.substring(0, end));
        }
    }

    private record Outcomes(List<Outcome> drills) {
        static final Outcomes NONE = new Outcomes(List.of());

        /** A repeat changes nothing. */
        Outcomes with(Outcome latest) {
            return new Outcomes(Stream.concat(Stream.of(latest), drills.stream())
                    .distinct()
                    .limit(KEPT)
                    .toList());
        }
    }

    private static final String KEY = "drills";
    private static final int KEPT = 50;
    private static final int MAX_LINE = 1_000;
    private static final Pattern LINE = Pattern.compile("[^\\p{Cc}\\p{Cs}]{1," + MAX_LINE + "}");

    @Override
    public void addTo(HttpRoutes routes) {
        routes.get("/v1/drills", Scope.READ_OR_OPERATE, Endpoint.blocking(this::list));
        routes.post("/v1/drills", Scope.OPERATE, Endpoint.blocking(this::add));
    }

    private Answer list(Call call) {
        return Answer.json(view.get(KEY, Outcomes.class).orElse(Outcomes.NONE));
    }

    private Answer add(Call call) {
        Outcome outcome = call.json(
                Outcome.class,
                "started_at, source, passed, events_replayed, seconds_to_recover, difference_count and perhaps reason");
        String source = outcome.source();
        if (outcome.startedAt() == null
                || source == null
                || !LINE.matcher(source).matches()) {
            throw new Problem(400, "give started_at, and a source of one line and at most " + MAX_LINE + " characters");
        }
        String reason = outcome.reason();
        if (reason != null && (outcome.passed() || !LINE.matcher(reason).matches())) {
            throw new Problem(
                    400, "a reason is for a failed drill, and is one line of at most " + MAX_LINE + " characters");
        }
        control.update(
                call.identity().caller(city, Origin.Via.HTTP),
                KEY,
                Outcomes.class,
                new Act.Summary("ran a drill", source + (outcome.passed() ? ": passed" : ": failed")),
                stored -> Optional.of(stored.orElse(Outcomes.NONE).with(outcome)));
        return list(call);
    }
}
