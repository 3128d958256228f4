package dev.twinbook.gateway.api;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.twinbook.gateway.access.Scope;
import dev.twinbook.gateway.http.Answer;
import dev.twinbook.gateway.http.Api;
import dev.twinbook.gateway.http.Call;
import dev.twinbook.gateway.http.HttpRoutes;
import dev.twinbook.gateway.http.Problem;
import dev.twinbook.gateway.routing.LedgerAccess;
import dev.twinbook.ledger.command.InvalidException;
import dev.twinbook.ledger.command.TextChecks;
import dev.twinbook.ledger.control.SetSpec;
import dev.twinbook.ledger.rules.Names;
import dev.twinbook.ledger.rules.StateTable;
import dev.twinbook.ledger.rules.StepPage;
import dev.twinbook.saga.bank.BankCallbacks;
import dev.twinbook.saga.bank.Channels;
import dev.twinbook.schemas.event.Step;
import io.vertx.core.http.HttpMethod;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** {@code GET /v1/steps}, and the callback by which a bank answers a step later. */
public final class StepApi implements Api {
    private record Page(
            List<StepView> steps, @JsonInclude @Nullable String next) {}

    /** Steps pile up while a Set is down, so that Set must not hide those of the others. */
    private static final Duration SET_TIMEOUT = Duration.ofSeconds(2);

    private final LedgerAccess books;
    private final BankCallbacks callbacks;

    public StepApi(LedgerAccess books, BankCallbacks callbacks) {
        this.books = books;
        this.callbacks = callbacks;
    }

    @Override
    public void addTo(HttpRoutes routes) {
        routes.byName().get("/v1/steps", Scope.READ, this::list);
        // A bank has no token: the channel's signature stands for one.
        routes.add(HttpMethod.POST, "/v1/channels/{channel}/callback", null, this::callback);
    }

    private CompletableFuture<Answer> callback(Call call) {
        return callbacks
                .take(call.path("channel"), call.header(Channels.SIGNATURE_HEADER), call.body())
                .thenApply(result -> {
                    if (result.status() != 200) {
                        throw new Problem(result.status(), result.detail());
                    }
                    return Answer.json(Map.of("status", result.detail()));
                });
    }

    private CompletableFuture<Answer> list(Call call) throws InvalidException {
        call.allowOnly(List.of("set", "cursor", "sort", "limit"));
        String only = call.query("set");
        List<String> sets = only == null
                ? books.sets().all().stream().map(SetSpec::name).toList()
                : List.of(TextChecks.set("set", only, books.sets()));
        String cursor = call.query("cursor");
        if (Parameters.word(call, "sort", "id", "oldest").equals("oldest")) {
            return oldestFirst(call, sets, new OldestSteps(cursor, Paging.limit(call)));
        }
        if (call.query("limit") != null) {
            throw new Problem(400, "limit goes only with sort=oldest");
        }
        int from = cursor == null ? 0 : sets.indexOf(Names.setOf(cursor));
        if (from < 0 || (cursor != null && !cursor.matches("[0-9a-f]*@[^@]+"))) {
            throw new Problem(400, "cursor must be the next of an earlier page");
        }
        String after = cursor == null ? "" : idIn(cursor);
        return fill(call, sets.subList(from, sets.size()), after, new ArrayList<>())
                .thenApply(Answer::json);
    }

    /** Steps are stored by id, so each page of this order reads them all. */
    private CompletableFuture<Answer> oldestFirst(Call call, List<String> sets, OldestSteps oldest) {
        return CompletableFuture.allOf(
                        sets.stream().map(set -> addAll(call, set, "", oldest)).toArray(CompletableFuture[]::new))
                .thenApplyAsync(done -> Answer.json(oldest.page()), call.loop());
    }

    private CompletableFuture<Void> addAll(Call call, String set, String after, OldestSteps oldest) {
        return fill(call, List.of(set), after, new ArrayList<>())
                .orTimeout(SET_TIMEOUT.toMillis(), TimeUnit.MILLISECONDS)
                .<Void>thenComposeAsync(
                        page -> {
                            page.steps().forEach(oldest::add);
                            return page.next() == null
                                    ? completedFuture(null)
                                    : addAll(call, set, idIn(page.next()), oldest);
                        },
                        call.loop())
                .exceptionallyAsync(
                        failure -> {
                            oldest.markUnanswered(set);
                            return null;
                        },
                        call.loop());
    }

    private static String idIn(String cursor) {
        return cursor.substring(0, cursor.indexOf('@'));
    }

    /** Goes through the Sets until one has more than a page, or a page's worth is found. */
    private CompletableFuture<Page> fill(Call call, List<String> sets, String after, List<StepView> found) {
        if (sets.isEmpty() || found.size() >= StepPage.PAGE) {
            return completedFuture(new Page(found, sets.isEmpty() ? null : "@" + sets.get(0)));
        }
        String set = sets.get(0);
        return books.router()
                .read(set, StateTable.STEP_PAGES, after)
                .thenComposeAsync(
                        read -> {
                            StepPage page = read.orElseThrow();
                            return readable(ReadAuthorizer.of(call, books), set, page.steps())
                                    .thenComposeAsync(
                                            steps -> {
                                                steps.forEach(step -> found.add(StepView.of(books, set, step)));
                                                return page.next().isEmpty()
                                                        ? fill(call, sets.subList(1, sets.size()), "", found)
                                                        : completedFuture(new Page(found, page.next() + "@" + set));
                                            },
                                            call.loop());
                        },
                        call.loop());
    }

    /** A basket's step names one payee but has the amount of several parts, so it needs the right to the whole order. */
    private CompletableFuture<List<Step>> readable(ReadAuthorizer reader, String set, List<Step> steps) {
        List<CompletableFuture<Optional<Step>>> reads = steps.stream()
                .filter(step -> reader.caller().covers(step.account()))
                .map(step -> step.order() == null || reader.isUnlimited()
                        ? completedFuture(Optional.of(step))
                        : books.router()
                                .read(set, StateTable.ORDERS, step.order())
                                .thenApply(
                                        order -> order.filter(reader::seesWhole).map(whole -> step)))
                .toList();
        return CompletableFuture.allOf(reads.toArray(CompletableFuture[]::new))
                .thenApply(done ->
                        reads.stream().flatMap(read -> read.join().stream()).toList());
    }

    /** One that is listed, or a bank's finished one. */
    public static CompletableFuture<Optional<Step>> find(LedgerAccess books, String set, String id) {
        return books.router()
                .read(set, StateTable.STEPS, id)
                .thenCombine(
                        books.router().read(set, StateTable.PAST_STEPS, id), (listed, past) -> listed.or(() -> past));
    }
}
