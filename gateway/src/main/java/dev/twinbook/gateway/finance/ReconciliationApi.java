package dev.twinbook.gateway.finance;

import static java.util.Objects.requireNonNullElse;

import dev.twinbook.audit.reconcile.BreakView;
import dev.twinbook.audit.reconcile.Breaks;
import dev.twinbook.audit.reconcile.Change;
import dev.twinbook.audit.reconcile.desk.Desk;
import dev.twinbook.audit.reconcile.desk.Desks;
import dev.twinbook.audit.reconcile.desk.Subject;
import dev.twinbook.gateway.access.Scope;
import dev.twinbook.gateway.api.Parameters;
import dev.twinbook.gateway.http.Answer;
import dev.twinbook.gateway.http.Api;
import dev.twinbook.gateway.http.Call;
import dev.twinbook.gateway.http.Endpoint;
import dev.twinbook.gateway.http.Problem;
import dev.twinbook.gateway.http.Routes;
import dev.twinbook.gateway.routing.Books;
import dev.twinbook.ledger.rules.Caller;
import dev.twinbook.schemas.json.Json;
import java.io.IOException;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The admin port's calls that import statements, and list and resolve breaks. */
public record ReconciliationApi(Books books, Desks desks, Breaks breaks, ZoneId zone) implements Api {
    private static final int MOST_LISTED = 1_000;

    private record Resolution(
            @Nullable List<Long> breaks,
            @Nullable String note,
            @Nullable String adjust) {}

    /** @param next the offset of the next page */
    private record Page(
            int total, List<BreakView> breaks, @Nullable Integer next) {}

    private record Undone(long change, String undone, List<String> adjustments, boolean dryRun) {}

    private record Summary(
            @Nullable String channel, @Nullable String account, int openBreaks) {}

    @Override
    public void addTo(Routes routes) {
        UploadedStatements uploads = new UploadedStatements();
        routes.get(
                "/v1/reconciliations",
                Scope.READ,
                answer(
                        List.of(),
                        call -> Map.of(
                                "reconciliations",
                                desks.heads().stream()
                                        .map(head -> new Summary(
                                                head.subject().channel(),
                                                head.subject().account(),
                                                head.openBreaks()))
                                        .toList())));
        routes.post(
                "/v1/reconciliations",
                Scope.ADMIN,
                answer(UploadedStatements.PARAMETERS, call -> uploads.reconcile(call, parameters(call), desk(call))));
        List<String> subject = List.of("channel", "account");
        routes.post(
                "/v1/reconciliations/undo",
                Scope.ADMIN,
                answer(List.of("channel", "account", "change", "dry_run"), this::undo));
        routes.post("/v1/reconciliations/desk/{step}", Scope.ADMIN, answer(subject, this::serveDesk));
        routes.get("/v1/breaks", Scope.READ, answer(List.of("channel", "account", "state", "offset"), this::list));
        routes.post("/v1/breaks/resolve", Scope.ADMIN, answer(subject, this::resolve));
    }

    private static Endpoint answer(List<String> parameters, Function<Call, Object> work) {
        return Endpoint.blocking(call -> {
            call.allowOnly(parameters);
            return Answer.json(Parameters.checked(() -> work.apply(call)));
        });
    }

    private Page list(Call call) {
        Subject subject = call.query("channel") == null && call.query("account") == null ? null : subject(call);
        String state = Parameters.word(call, "state", "open", "closed");
        String given = requireNonNullElse(call.query("offset"), "0");
        if (!given.matches("\\d{1,9}")) {
            throw new Problem(400, "offset must be a whole number");
        }
        int offset = Integer.parseInt(given);
        Caller caller = parameters(call).caller();
        List<BreakView> all = state.equals("open") ? breaks.open(subject, caller) : breaks.closed(subject, caller);
        return new Page(
                all.size(),
                all.stream().skip(offset).limit(MOST_LISTED).toList(),
                offset + MOST_LISTED < all.size() ? offset + MOST_LISTED : null);
    }

    private Object resolve(Call call) {
        Resolution asked = body(call, Resolution.class);
        if (asked.breaks() == null || asked.breaks().contains(null) || asked.note() == null) {
            throw new Problem(400, "give breaks, a list of ids, and a note");
        }
        FinanceQuery parameters = parameters(call);
        String counter = asked.adjust() == null ? null : parameters.account(asked.adjust());
        return breaks.resolve(subject(call), parameters.caller(), asked.breaks(), asked.note(), counter);
    }

    private Undone undo(Call call) {
        String id = call.query("change");
        if (id != null && !id.matches("\\d{1,18}")) {
            throw new Problem(400, "change must be a whole number");
        }
        boolean dryRun = Parameters.flag(call, "dry_run");
        Change change =
                breaks.undo(subject(call), parameters(call).caller(), id == null ? null : Long.valueOf(id), dryRun);
        return new Undone(change.id(), change.description(), change.adjustments(), dryRun);
    }

    /** For {@code twinbook reconcile}, which matches in its own process. */
    private Object serveDesk(Call call) {
        Desk desk = desk(call);
        return switch (call.path("step")) {
            case "open" -> desk.open();
            case "spans" -> desk.spans(body(call, Desk.Between.class));
            case "entries" -> desk.entries(body(call, Desk.Range.class));
            case "store" -> desk.store(body(call, String.class));
            case "part" -> desk.part(body(call, Long.class));
            case "commit" -> desk.commit(body(call, Desk.Commit.class));
            default -> throw new Problem(404, "this port has no such call");
        };
    }

    private static <T> T body(Call call, Class<T> type) {
        try {
            return Optional.ofNullable(Json.MAPPER.readValue(call.body(), type))
                    .orElseThrow(() -> new Problem(400, "the body must not be null"));
        } catch (IOException e) {
            throw new Problem(400, "the body is not the JSON that this call takes");
        }
    }

    private Desk desk(Call call) {
        return desks.of(subject(call), parameters(call).caller());
    }

    private Subject subject(Call call) {
        String channel = call.query("channel");
        if (channel != null && channel.indexOf('\0') >= 0) {
            throw new Problem(400, "there is no such channel");
        }
        return new Subject(channel, parameters(call).account());
    }

    private FinanceQuery parameters(Call call) {
        return new FinanceQuery(call, books, zone);
    }
}
