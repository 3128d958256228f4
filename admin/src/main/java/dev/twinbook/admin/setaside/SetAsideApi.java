package dev.twinbook.admin.setaside;

import dev.twinbook.admin.jobs.JobStream;
import dev.twinbook.gateway.access.Scope;
import dev.twinbook.gateway.api.Parameters;
import dev.twinbook.gateway.http.Answer;
import dev.twinbook.gateway.http.Api;
import dev.twinbook.gateway.http.Call;
import dev.twinbook.gateway.http.Endpoint;
import dev.twinbook.gateway.http.HttpRoutes;
import dev.twinbook.gateway.http.Problem;
import dev.twinbook.gateway.routing.LedgerAccess;
import dev.twinbook.ledger.rules.Caller;
import dev.twinbook.ledger.rules.Names;
import dev.twinbook.replication.failover.SetAside;
import dev.twinbook.replication.failover.SetAsideTail;
import dev.twinbook.runtime.database.Database;
import dev.twinbook.schemas.event.Event;
import dev.twinbook.schemas.event.EventType;
import dev.twinbook.schemas.event.Origin;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Lists a Set's set-aside events, resubmits them, and marks them as handled. */
public record SetAsideApi(LedgerAccess books, Map<String, Database> cities, HandledTails handled) implements Api {
    private record ShownEntry(String account, long amount, String currency, int scale) {}

    private record ShownEvent(
            long generation,
            long seq,
            Instant time,
            EventType type,
            String command,
            @Nullable String reference,
            List<ShownEntry> entries) {}

    private record Page(List<ShownEvent> events, @Nullable String next, List<String> unread) {}

    /** @param events how many the caller has dealt with */
    private record Seen(long events) {}

    private static final int EVENTS_A_PAGE = 25;

    @Override
    public void addTo(HttpRoutes routes) {
        routes.get("/v1/sets/{set}/set-aside", Scope.READ_OR_OPERATE, Endpoint.blocking(this::list));
        routes.post("/v1/jobs/resubmit", Scope.ADMIN, this::resubmit);
        addHandledTo(routes);
    }

    /** The one call that {@code twinbook set-aside} needs, so the payments port has it too. */
    public void addHandledTo(HttpRoutes routes) {
        routes.post("/v1/sets/{set}/set-aside/handled", Scope.OPERATE, Endpoint.blocking(this::markHandled));
    }

    private SetAsideTail tailOf(String set) {
        return new SetAsideTail(
                books.sets().find(set).orElseThrow(() -> new Problem(404, "there is no such Set")), cities);
    }

    private Caller callerOf(Call call) {
        return call.identity().caller(books.city(), Origin.Via.HTTP);
    }

    private Answer list(Call call) {
        call.allowOnly(List.of("cursor"));
        String cursor = Objects.requireNonNullElse(call.query("cursor"), "0-0");
        if (!cursor.matches("\\d{1,18}-\\d{1,18}")) {
            throw new Problem(400, "cursor must be the next of the page before");
        }
        String[] after = cursor.split("-", 2);
        SetAsideTail tail = tailOf(call.path("set"));
        List<Event> found = tail.page(Long.parseLong(after[0]), Long.parseLong(after[1]), EVENTS_A_PAGE + 1);
        Event last = found.size() > EVENTS_A_PAGE ? found.get(EVENTS_A_PAGE - 1) : null;
        return Answer.json(new Page(
                found.stream().limit(EVENTS_A_PAGE).map(this::shown).toList(),
                last == null ? null : last.generation() + "-" + last.seq(),
                tail.unread()));
    }

    private ShownEvent shown(Event event) {
        List<ShownEntry> entries = event.entries().stream()
                .map(entry -> new ShownEntry(
                        entry.account(),
                        entry.amount(),
                        entry.currency(),
                        books.currencies().scale(entry.currency())))
                .toList();
        return new ShownEvent(
                event.generation(),
                event.seq(),
                event.time(),
                event.type(),
                event.command(),
                event.reference(),
                entries);
    }

    private CompletableFuture<Answer> resubmit(Call call) {
        call.allowOnly(List.of("set", "dry_run"));
        if (call.required("set").equals(Names.CONTROL_SET)) {
            throw new Problem(400, "changes to the control Set cannot be resubmitted; make them again");
        }
        boolean dryRun = Parameters.flag(call, "dry_run");
        SetAsideTail tail = tailOf(call.required("set"));
        Caller caller = callerOf(call);
        return JobStream.answer(call, stream -> {
            // Counted first, so that what is set aside meanwhile stays open.
            Map<String, SetAside.Count> counts = tail.counts();
            TailResubmitter resubmitter = new TailResubmitter(books, tail, caller, stream);
            if (dryRun) {
                return resubmitter.dryRun();
            }
            TailResubmitter.Result result = resubmitter.resubmit();
            if (result.rejected() == 0 && result.unread().isEmpty()) {
                handled.add(caller, counts);
            }
            return result;
        });
    }

    private Answer markHandled(Call call) {
        Seen seen = call.json(Seen.class, "events");
        Map<String, SetAside.Count> counts = tailOf(call.path("set")).counts();
        long events = SetAside.Count.total(counts.values());
        if (events != seen.events()) {
            throw new Problem(409, "the cities that answer have set aside " + events + " events, not " + seen.events());
        }
        handled.add(callerOf(call), counts);
        return Answer.json(seen);
    }
}
