package dev.twinbook.gateway.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.util.RawValue;
import dev.twinbook.gateway.access.Scope;
import dev.twinbook.gateway.http.Answer;
import dev.twinbook.gateway.http.Api;
import dev.twinbook.gateway.http.Call;
import dev.twinbook.gateway.http.HttpRoutes;
import dev.twinbook.gateway.http.Problem;
import dev.twinbook.gateway.routing.LedgerAccess;
import dev.twinbook.saga.StepRestorer;
import dev.twinbook.schemas.avro.Schemas;
import dev.twinbook.schemas.event.Event;
import dev.twinbook.schemas.event.Origin;
import dev.twinbook.schemas.event.Step;
import dev.twinbook.schemas.json.ReplyJson;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiPredicate;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** The call by which {@code twinbook set-aside --resubmit} restores the parts of steps. */
public final class LostStepApi implements Api {
    public static final String PATH = "/v1/steps/restore";
    public static final int MAX_EVENTS = 500;

    /** @param settled the outcome that an operator gave the step later in the set-aside events */
    @SuppressWarnings("ArrayRecordComponent") // JSON gives it as base64, and it is never compared.
    public record LostEvent(byte[] avro, Step.@Nullable Outcome settled) {}

    public record Request(@Nullable List<LostEvent> events) {}

    private final LedgerAccess books;
    private final StepRestorer restorer;
    private final BooleanSupplier hasApprovalRules;
    private final BiPredicate<List<Event>, Map<Event, Step.Outcome>> wereSetAside;

    /**
     * @param hasApprovalRules whether events must be shown to be real, as what is restored needs no approval
     * @param wereSetAside whether some events of one Set, and the settlements of their steps, were set aside. It blocks
     */
    public LostStepApi(
            LedgerAccess books,
            BooleanSupplier hasApprovalRules,
            BiPredicate<List<Event>, Map<Event, Step.Outcome>> wereSetAside) {
        this.hasApprovalRules = hasApprovalRules;
        this.wereSetAside = wereSetAside;
        this.books = books;
        this.restorer = new StepRestorer(books.router(), books.router());
    }

    @Override
    public void addTo(HttpRoutes routes) {
        routes.post(PATH, Scope.ADMIN, this::restore);
    }

    private CompletableFuture<Answer> restore(Call call) {
        List<LostEvent> events = call.json(Request.class, "events").events();
        if (events == null || events.size() > MAX_EVENTS) {
            throw new Problem(400, "events must be a list of at most " + MAX_EVENTS);
        }
        return call.offLoop(() -> readAll(events))
                .thenCompose(lost -> restorer.restore(call.identity().caller(books.city(), Origin.Via.HTTP), lost))
                .thenApplyAsync(LostStepApi::answer, call.loop());
    }

    private List<StepRestorer.Lost> readAll(List<LostEvent> given) {
        List<StepRestorer.Lost> lost = given.stream().map(this::read).toList();
        List<Event> events = lost.stream().map(StepRestorer.Lost::event).toList();
        Map<Event, Step.Outcome> settled = new HashMap<>();
        for (int i = 0; i < given.size(); i++) {
            Step.Outcome outcome = given.get(i).settled();
            if (outcome != null) {
                settled.put(events.get(i), outcome);
            }
        }
        boolean needsProof =
                events.stream().anyMatch(event -> event.approval() != null || hasApprovalRules.getAsBoolean());
        if (needsProof && !wereSetAside.test(events, settled)) {
            throw new Problem(
                    403, "these events were not set aside as they are given; use twinbook set-aside --resubmit");
        }
        return lost;
    }

    private static Answer answer(StepRestorer.Result result) {
        RawValue replies = new RawValue(new String(ReplyJson.array(result.replies()), UTF_8));
        return Answer.json(Map.of("replies", replies, "finished", result.finished()));
    }

    private StepRestorer.Lost read(LostEvent given) {
        StepRestorer.Lost lost;
        try {
            lost = StepRestorer.Lost.of(Schemas.EVENTS.decode(given.avro()), given.settled());
        } catch (RuntimeException unfit) {
            throw new Problem(400, "each avro must be a step's event, as this version of Twinbook encodes it");
        }
        Event event = lost.event();
        if (!books.sets().has(event.set())) {
            throw new Problem(400, "there is no Set " + event.set());
        }
        return lost;
    }
}
