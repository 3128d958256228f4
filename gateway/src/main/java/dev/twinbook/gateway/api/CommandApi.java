package dev.twinbook.gateway.api;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.twinbook.gateway.access.Scope;
import dev.twinbook.gateway.health.AnyOrder;
import dev.twinbook.gateway.health.AnySet;
import dev.twinbook.gateway.health.OrderPlacer;
import dev.twinbook.gateway.http.Answer;
import dev.twinbook.gateway.http.Api;
import dev.twinbook.gateway.http.Call;
import dev.twinbook.gateway.http.HttpRoutes;
import dev.twinbook.gateway.http.Problem;
import dev.twinbook.gateway.protection.Admission;
import dev.twinbook.gateway.protection.BackPressure;
import dev.twinbook.gateway.protection.Priority;
import dev.twinbook.gateway.routing.LedgerAccess;
import dev.twinbook.gateway.routing.ReplyCounts;
import dev.twinbook.ledger.command.CommandReader;
import dev.twinbook.ledger.command.InvalidException;
import dev.twinbook.ledger.command.UnconfirmedSetException;
import dev.twinbook.ledger.rules.Caller;
import dev.twinbook.ledger.rules.Command;
import dev.twinbook.ledger.rules.OwnNames;
import dev.twinbook.ledger.writer.CommandSender;
import dev.twinbook.schemas.command.CommandMessage;
import dev.twinbook.schemas.event.Origin;
import dev.twinbook.schemas.json.CommandJson;
import dev.twinbook.schemas.json.MalformedJsonException;
import dev.twinbook.schemas.json.ReplyJson;
import dev.twinbook.schemas.reply.Reason;
import dev.twinbook.schemas.reply.Reply;
import dev.twinbook.schemas.reply.Status;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code POST /v1/commands}, and its dry runs. Any Content-Type is read as JSON, since {@code curl -d} calls its body a form. */
public final class CommandApi implements Api {
    private interface AnswerFormat {
        /** @param array whether the request was one */
        Answer answer(List<Reply> replies, boolean array);
    }

    // Reading more than this would hold up the loop's other connections for over some 10 ms.
    private static final int MAX_BYTES_ON_LOOP = 1 << 20;

    private static final List<Scope> SENDERS = List.of(Scope.WRITE, Scope.FINANCE);

    private final LedgerAccess books;
    private final CommandReader reader;
    private final ReplyCounts counts;
    private final CommandSender writers;
    private final Admission admission;
    private final AnySet anySet;
    private final OrderPlacer placer;

    public CommandApi(
            LedgerAccess books, Admission admission, BackPressure backPressure, AnySet anySet, MeterRegistry meters) {
        this.admission = admission;
        this.anySet = anySet;
        this.placer = new OrderPlacer(books, anySet);
        this.books = books;
        this.writers = backPressure.before(books.router());
        this.reader = books.commandReader();
        this.counts = new ReplyCounts(meters, Origin.Via.HTTP);
    }

    @Override
    public void addTo(HttpRoutes routes) {
        routes.byName().post("/v1/commands", SENDERS, call -> take(call, callerOf(call), this::countedAnswer));
        routes.byName()
                .post(
                        "/v1/commands/dry-run",
                        SENDERS,
                        call -> take(call, callerOf(call).inDryRun(), CommandApi::answer));
        routes.byName()
                .post(
                        "/v1/commands/preview",
                        SENDERS,
                        call -> take(
                                call, callerOf(call).inDryRun(), (replies, array) -> preview(call, replies, array)));
    }

    /** The same calls, for a port that must not take commands. */
    public static Api refusing(String why) {
        return routes -> Stream.of("", "/dry-run", "/preview")
                .forEach(call -> routes.byName().post("/v1/commands" + call, SENDERS, refused -> {
                    throw new Problem(403, why);
                }));
    }

    private Caller callerOf(Call call) {
        return call.identity().caller(books.city(), Origin.Via.HTTP);
    }

    private CompletableFuture<Answer> take(Call call, Caller caller, AnswerFormat format) {
        // Someone who adds ?dry_run=true must not have the command booked.
        if (!call.parametersAsSent().isEmpty()) {
            throw new Problem(400, "this call takes no query parameter; a dry run is POST /v1/commands/dry-run");
        }
        Priority late = admission.screen(call, message -> read(message, new HashMap<>()));
        return call.body().length <= MAX_BYTES_ON_LOOP
                ? submit(call, caller, late, format)
                : completedFuture(call).thenComposeAsync(same -> submit(call, caller, late, format));
    }

    private CompletableFuture<Answer> submit(Call call, Caller caller, @Nullable Priority late, AnswerFormat format) {
        CommandJson json = parse(call);
        boolean array = json.array();
        List<Command> commands = new ArrayList<>(json.commands().size());
        @Nullable Reply[] refusals = new Reply[json.commands().size()];
        Map<Command, AnyOrder> anyOrders = new HashMap<>();
        // A command that names an unconfirmed Set may belong to any Set, so no later command may overtake it.
        UnconfirmedSetException unconfirmed = null;
        for (int i = 0; i < refusals.length; i++) {
            CommandMessage message = json.commands().get(i);
            try {
                Command command = read(message, anyOrders);
                if (unconfirmed == null) {
                    commands.add(command);
                } else {
                    String why = "an earlier command must be sent again: " + unconfirmed.getMessage();
                    refusals[i] = Reply.retry(command.id(), command.set(), Reason.UNAVAILABLE, why);
                }
            } catch (InvalidException e) {
                Reply invalid = CommandReader.invalid(message, e);
                refusals[i] = invalid;
                if (e instanceof UnconfirmedSetException unknown && invalid.id() != null) {
                    unconfirmed = unknown;
                    refusals[i] = Reply.retry(invalid.id(), unknown.set(), Reason.UNAVAILABLE, e.getMessage());
                }
            }
        }
        if (caller.dryRun() && Command.count(commands) > CommandJson.MAX_COMMANDS) {
            // A writer decides a dry run in one go, while payments wait.
            throw new Problem(
                    413, "a dry run may hold at most " + CommandJson.MAX_COMMANDS + " commands, with batches' members");
        }
        Admission.Partly partly = admission.admit(caller, commands, late);
        return send(call, caller, partly == null ? commands : partly.admitted(), anyOrders)
                .thenApplyAsync(
                        decided -> partly == null
                                ? format.answer(merge(refusals, decided), array)
                                : format.answer(merge(refusals, merge(partly.refusals(), decided)), array)
                                        .retryAfter(partly.retryAfter()),
                        call.loop());
    }

    /** An {@code order@any} is read as if it went to its proposed Set, and is added to {@code anyOrders}. */
    private Command read(CommandMessage message, Map<Command, AnyOrder> anyOrders) throws InvalidException {
        AnyOrder order = anySet.orderIn(message);
        if (order == null) {
            return reader.read(message);
        }
        Command proposed = order.commandIn(order.proposedSet(), reader);
        anyOrders.put(proposed, order);
        return proposed;
    }

    private CompletableFuture<List<Reply>> send(
            Call call, Caller caller, List<Command> commands, Map<Command, AnyOrder> anyOrders) {
        OwnNames ownNames = call.identity().ownNames();
        // Placing an order stores its Set, so a caller that may not create one goes straight to its refusal.
        if (anyOrders.isEmpty() || !caller.write()) {
            return writers.send(caller, ownNames.enforce(commands));
        }
        return placer.place(caller, ownNames, commands, anyOrders)
                .thenCompose(placed -> writers.send(caller, ownNames.enforce(placed)))
                .thenApply(replies -> Stream.concat(
                                replies.stream(),
                                commands.stream().skip(replies.size()).map(CommandApi::unplaced))
                        .toList());
    }

    /** It names no Set, as a client could take that for the order's. Later commands wait too, to keep their order. */
    private static Reply unplaced(Command command) {
        String why = "the Set of an order@any cannot be settled now, as too few Sets answer";
        return new Reply(command.id(), Status.RETRY, null, null, Reason.UNAVAILABLE, why, false);
    }

    private static CommandJson parse(Call call) {
        try {
            return CommandJson.parse(call.body(), call::chargeFields);
        } catch (MalformedJsonException e) {
            throw new Problem(e.overLimit() ? 413 : 400, requireNonNull(e.getMessage()));
        }
    }

    private static List<Reply> merge(@Nullable Reply[] refusals, List<Reply> decided) {
        if (decided.size() == refusals.length) {
            return decided;
        }
        List<Reply> replies = new ArrayList<>(refusals.length);
        Iterator<Reply> next = decided.iterator();
        for (Reply refusal : refusals) {
            replies.add(refusal != null ? refusal : next.next());
        }
        return replies;
    }

    private Answer countedAnswer(List<Reply> replies, boolean array) {
        replies.forEach(counts::add);
        return answer(replies, array);
    }

    private Answer preview(Call call, List<Reply> replies, boolean array) {
        if (array) {
            throw new Problem(400, "a preview takes one command; POST /v1/commands/dry-run takes an array");
        }
        return Answer.json(CommandPreview.of(replies.get(0), call, books));
    }

    private static Answer answer(List<Reply> replies, boolean array) {
        return array
                ? new Answer(200, Answer.JSON, ReplyJson.array(replies))
                : new Answer(httpStatus(replies.get(0)), Answer.JSON, ReplyJson.one(replies.get(0)));
    }

    private static int httpStatus(Reply reply) {
        return switch (reply.status()) {
            case ACCEPTED -> 200;
            case PENDING -> 202;
            case RETRY -> reply.reason() == Reason.OVERLOADED ? 429 : 503;
            case REJECTED ->
                switch (requireNonNull(reply.reason())) {
                    case INVALID -> 400;
                    case FORBIDDEN -> 403;
                    case ID_CONFLICT -> 409;
                    default -> 422;
                };
        };
    }
}
