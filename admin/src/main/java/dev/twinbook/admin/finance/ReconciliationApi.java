package dev.twinbook.admin.finance;

import static java.util.Objects.requireNonNullElse;

import dev.twinbook.finance.reconcile.BreakView;
import dev.twinbook.finance.reconcile.Breaks;
import dev.twinbook.finance.reconcile.ImportBooker;
import dev.twinbook.finance.reconcile.PastChange;
import dev.twinbook.finance.reconcile.ReconciliationChange;
import dev.twinbook.finance.reconcile.SubjectStatus;
import dev.twinbook.finance.reconcile.source.ReconciliationSource;
import dev.twinbook.finance.reconcile.source.ReconciliationSources;
import dev.twinbook.finance.reconcile.source.StatementPayouts;
import dev.twinbook.finance.reconcile.source.Subject;
import dev.twinbook.finance.statement.read.StatementProfile;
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
import dev.twinbook.schemas.json.Json;
import java.io.IOException;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The admin port's calls that import statements, and list and resolve breaks. */
public record ReconciliationApi(LedgerAccess books, ReconciliationSources sources, Breaks breaks, ZoneId zone)
        implements Api {
    private static final int MAX_LISTED = 1_000;
    private static final int CHANGES_A_PAGE = 10;

    /** @param next the {@code before} of the next page */
    private record Changes(
            List<PastChange> changes, @Nullable Long next) {}

    private record Resolution(
            @Nullable List<Long> breaks,
            @Nullable String note,
            @Nullable String adjust) {}

    /** @param next the offset of the next page */
    private record Page(
            int total, List<BreakView> breaks, @Nullable Integer next) {}

    /** @param own for a dry run that names no change, whether the caller's token made the latest */
    private record Undone(
            long change,
            String undone,
            List<String> adjustments,
            boolean dryRun,
            @Nullable Boolean own) {}

    private record Chosen(@Nullable List<Long> breaks) {}

    private record Summary(
            @Nullable String channel, @Nullable String account, int openBreaks) {}

    @Override
    public void addTo(HttpRoutes routes) {
        UploadedStatements uploads = new UploadedStatements();
        routes.get(
                "/v1/reconciliations",
                Scope.READ_OR_FINANCE,
                answer(
                        List.of(),
                        call -> Map.of(
                                "reconciliations",
                                sources.heads().stream()
                                        .filter(head -> hasStatement(head, call))
                                        .map(head -> new Summary(
                                                head.subject().channel(),
                                                head.subject().account(),
                                                head.openBreaks()))
                                        .toList())));
        routes.post(
                "/v1/reconciliations",
                Scope.FINANCE,
                answer(
                        UploadedStatements.PARAMETERS,
                        call -> uploads.reconcile(call, parameters(call), source(call), booker(call))));
        List<String> subject = List.of("channel", "account");
        routes.post(
                "/v1/reconciliations/undo",
                Scope.FINANCE,
                answer(List.of("channel", "account", "change", "dry_run"), this::undo));
        routes.post("/v1/reconciliations/desk/{step}", Scope.FINANCE, answer(subject, this::serveSource));
        routes.get(
                "/v1/breaks",
                Scope.READ_OR_FINANCE,
                answer(List.of("channel", "account", "state", "offset"), this::list));
        routes.post("/v1/breaks/resolve", Scope.FINANCE, answer(subject, this::resolve));
        routes.post("/v1/breaks/book", Scope.FINANCE, answer(subject, this::book));
        routes.get(
                "/v1/reconciliations/status",
                Scope.READ_OR_FINANCE,
                answer(subject, call -> SubjectStatus.of(reconciledSource(call))));
        routes.get(
                "/v1/reconciliations/history",
                Scope.READ_OR_FINANCE,
                answer(List.of("channel", "account", "before"), this::history));
        routes.post(
                "/v1/reconciliations/preview",
                Scope.FINANCE,
                answer(Upload.TABLE_PARAMETERS, call -> new Upload(call).preview()));
        routes.post("/v1/reconciliations/profile", Scope.FINANCE, answer(subject, this::saveProfile));
    }

    /** A head stays after its last statement is taken back. */
    private boolean hasStatement(ReconciliationSource.Head head, Call call) {
        return head.openBreaks() > 0
                || SubjectStatus.of(sources.of(head.subject(), parameters(call).caller()))
                                .from()
                        != null;
    }

    private Changes history(Call call) {
        List<PastChange> changes = SubjectStatus.history(
                reconciledSource(call), call.number("before", Long.MAX_VALUE), CHANGES_A_PAGE + 1);
        if (changes.size() <= CHANGES_A_PAGE) {
            return new Changes(changes, null);
        }
        return new Changes(
                changes.subList(0, CHANGES_A_PAGE),
                changes.get(CHANGES_A_PAGE - 1).change().id());
    }

    private StatementProfile saveProfile(Call call) {
        StatementProfile profile = StatementProfiles.inBody(call);
        Subject subject = reconciledSource(call).open().subject();
        sources.saveProfile(subject, parameters(call).caller(), profile.equals(StatementProfile.NONE) ? null : profile);
        return profile;
    }

    private static Endpoint answer(List<String> parameters, Function<Call, Object> work) {
        return Endpoint.blocking(call -> {
            call.allowOnly(parameters);
            return Answer.json(Parameters.checked(() -> work.apply(call)));
        });
    }

    private Page list(Call call) {
        Subject subject = call.query("channel") == null && call.query("account") == null ? null : reconciled(call);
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
                all.stream().skip(offset).limit(MAX_LISTED).toList(),
                offset + MAX_LISTED < all.size() ? offset + MAX_LISTED : null);
    }

    private Object resolve(Call call) {
        Resolution asked = body(call, Resolution.class);
        if (asked.breaks() == null || asked.breaks().contains(null) || asked.note() == null) {
            throw new Problem(400, "give breaks, a list of ids, and a note");
        }
        FinanceQuery parameters = parameters(call);
        String counter = asked.adjust() == null ? null : parameters.account(asked.adjust());
        return breaks.resolve(reconciled(call), parameters.caller(), asked.breaks(), asked.note(), counter);
    }

    private Object book(Call call) {
        List<Long> ids = body(call, Chosen.class).breaks();
        if (ids == null || ids.contains(null)) {
            throw new Problem(400, "give breaks, a list of ids");
        }
        return breaks.bookSuggested(reconciled(call), parameters(call).caller(), ids);
    }

    private Undone undo(Call call) {
        String id = call.query("change");
        if (id != null && !id.matches("\\d{1,18}")) {
            throw new Problem(400, "change must be a whole number");
        }
        boolean dryRun = Parameters.flag(call, "dry_run");
        Subject subject = reconciled(call);
        Caller caller = parameters(call).caller();
        ReconciliationChange change = breaks.undo(subject, caller, id == null ? null : Long.valueOf(id), dryRun);
        Boolean own = (dryRun && id == null) ? breaks.isLatestChangeOwn(subject, caller) : null;
        return new Undone(change.id(), change.description(), change.adjustments(), dryRun, own);
    }

    /** For {@code twinbook reconcile}, which matches in its own process. */
    private Object serveSource(Call call) {
        ReconciliationSource source = source(call);
        return switch (call.path("step")) {
            case "open" -> source.open();
            case "pays-by-file" -> source.paysByFile();
            case "payouts" -> source.bookPayouts(body(call, StatementPayouts.Request.class));
            case "overlapping" -> source.overlapping();
            case "prepare" -> prepare(call);
            case "suggest" -> booker(call).suggest(List.of(body(call, ImportBooker.UnbookedLine[].class)));
            case "finish" -> booker(call).finish(body(call, ImportBooker.FollowUp.class));
            case "spans" -> source.spans(body(call, ReconciliationSource.Between.class));
            case "entries" -> source.entries(body(call, ReconciliationSource.Range.class));
            case "store" -> source.store(body(call, String.class));
            case "part" -> source.part(body(call, Long.class));
            case "commit" -> source.commit(body(call, ReconciliationSource.Commit.class));
            default -> throw new Problem(404, "this port has no such call");
        };
    }

    private ImportBooker.FeeAccounts prepare(Call call) {
        ImportBooker.Preparation asked = body(call, ImportBooker.Preparation.class);
        if (asked.feeAccounts() == null || asked.feeAccounts().contains(null)) {
            throw new Problem(400, "give fee_accounts, a list of names");
        }
        return booker(call)
                .prepare(new ImportBooker.Preparation(parameters(call).accounts(asked.feeAccounts()), asked.dryRun()));
    }

    private ImportBooker booker(Call call) {
        return breaks.booker(subject(call), parameters(call).caller());
    }

    /** Any of a subject's names stands for it, except in an import. */
    private Subject reconciled(Call call) {
        return breaks.subjectOf(subject(call), parameters(call).caller());
    }

    private static <T> T body(Call call, Class<T> type) {
        try {
            return Optional.ofNullable(Json.MAPPER.readValue(call.jsonBody(), type))
                    .orElseThrow(() -> new Problem(400, "the body must not be null"));
        } catch (IOException e) {
            throw new Problem(400, "the body is not the JSON that this call takes");
        }
    }

    private ReconciliationSource reconciledSource(Call call) {
        return sources.of(reconciled(call), parameters(call).caller());
    }

    private ReconciliationSource source(Call call) {
        return sources.of(subject(call), parameters(call).caller());
    }

    private Subject subject(Call call) {
        String channel = call.query("channel");
        if (channel != null && channel.indexOf('\0') >= 0) {
            throw new Problem(400, "there is no such channel");
        }
        List<String> accounts = parameters(call).accounts(parameters(call).list("account"));
        return new Subject(channel, accounts.isEmpty() ? null : String.join(",", accounts));
    }

    private FinanceQuery parameters(Call call) {
        return new FinanceQuery(call, books, zone);
    }
}
