package dev.twinbook.gateway.health;

import static java.util.concurrent.CompletableFuture.allOf;

import dev.twinbook.gateway.routing.LedgerAccess;
import dev.twinbook.ledger.command.CommandReader;
import dev.twinbook.ledger.command.InvalidException;
import dev.twinbook.ledger.control.SetSpec;
import dev.twinbook.ledger.rules.Caller;
import dev.twinbook.ledger.rules.Command;
import dev.twinbook.ledger.rules.IdempotencyRecord;
import dev.twinbook.ledger.rules.Orders;
import dev.twinbook.ledger.rules.OwnNames;
import dev.twinbook.ledger.rules.PlacementVote;
import dev.twinbook.ledger.rules.StateTable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** Finds the one Set of each {@code order@any}, so that an id gives one order whatever the routes do. */
public final class OrderPlacer {
    private static final Duration VOTER_TIMEOUT = Duration.ofSeconds(1);

    /**
     * One try to place an order.
     *
     * @param proposed its command in the proposed Set
     * @param mayVote false in a dry run, and if every Set would forbid it, so that no vote is stored for it
     * @param earlierCommands what the Sets that may hold the order without a vote know of its id
     */
    private record Attempt(
            AnyOrder order,
            Command proposed,
            boolean mayVote,
            List<CompletableFuture<Optional<Command>>> earlierCommands) {
        Optional<Command> earlier() {
            return earlierCommands.stream()
                    .filter(read -> !read.isCompletedExceptionally())
                    .flatMap(read -> read.join().stream())
                    .findFirst();
        }

        boolean allAnswered() {
            return earlierCommands.stream().noneMatch(CompletableFuture::isCompletedExceptionally);
        }

        boolean needsVote() {
            return mayVote && allAnswered() && earlier().isEmpty();
        }

        PlacementVote vote() {
            return PlacementVote.of(order.merchants().get(0).name(), proposed.id(), order.proposedSet());
        }
    }

    private final LedgerAccess books;
    private final AnySet anySet;
    private final CommandReader reader;
    private final PlacementQuorum quorum;

    public OrderPlacer(LedgerAccess books, AnySet anySet) {
        this.books = books;
        this.anySet = anySet;
        this.reader = books.commandReader();
        this.quorum = new PlacementQuorum(books.router(), Caller.system(books.city()));
    }

    /**
     * @param orders those of the commands that are for {@code @any}, each under its command in the proposed Set
     * @return the commands in their final Sets, up to the first that cannot be placed now
     */
    public CompletableFuture<List<Command>> place(
            Caller caller, OwnNames ownNames, List<Command> commands, Map<Command, AnyOrder> orders) {
        Map<Command, Attempt> attempts = new HashMap<>();
        for (Command command : commands) {
            AnyOrder order = orders.get(command);
            if (order != null) {
                attempts.put(command, begin(caller, ownNames, command, order));
            }
        }
        CompletableFuture<?>[] reads = attempts.values().stream()
                .flatMap(attempt -> attempt.earlierCommands().stream())
                .toArray(CompletableFuture<?>[]::new);
        return allOf(reads)
                .handle((done, silentSet) -> attempts.values())
                .thenComposeAsync(all -> settle(all.stream()
                        .filter(Attempt::needsVote)
                        .map(Attempt::vote)
                        .toList()))
                .thenApply(settled -> {
                    List<Command> placed = new ArrayList<>(commands.size());
                    for (Command command : commands) {
                        Attempt attempt = attempts.get(command);
                        Optional<Command> next = attempt == null ? Optional.of(command) : finish(attempt, settled);
                        if (next.isEmpty()) {
                            break;
                        }
                        placed.add(next.get());
                    }
                    return placed;
                });
    }

    private Attempt begin(Caller caller, OwnNames ownNames, Command proposed, AnyOrder order) {
        AnySet.Merchant merchant = order.merchants().get(0);
        String payer = ((Orders.CreateOrder) proposed.action()).payer();
        boolean allowed = ownNames.allows(proposed)
                && ((payer != null && caller.covers(payer))
                        || order.merchants().stream()
                                .allMatch(payee -> payee.sets().stream()
                                        .anyMatch(set -> caller.covers(payee.name() + "@" + set))));
        boolean mayVote = allowed && !caller.dryRun();
        // A token that has lost the right to send the command keeps the reply that it got.
        List<CompletableFuture<Optional<Command>>> earlierCommands = Stream.concat(
                        anySet.unvotedSets(merchant).stream(), mayVote ? Stream.empty() : merchant.sets().stream())
                .distinct()
                .map(set -> books.router()
                        .read(set, StateTable.IDEMPOTENCY_RECORDS, proposed.id())
                        .thenApply(found -> found.filter(remembered -> allowed || remembered.isFrom(caller))
                                .map(IdempotencyRecord::digest)
                                .flatMap(digest -> commandIn(order, set).filter(same -> digest.equals(same.digest())))))
                .toList();
        return new Attempt(order, proposed, mayVote, earlierCommands);
    }

    /** The first two Sets vote, since no Set is ever removed or reordered. */
    private CompletableFuture<Map<String, String>> settle(List<PlacementVote> proposals) {
        List<String> voters =
                books.sets().all().stream().limit(2).map(SetSpec::name).toList();
        return quorum.settle(
                voters, proposals, voters.stream().anyMatch(anySet::isSick) ? Duration.ZERO : VOTER_TIMEOUT);
    }

    private Optional<Command> finish(Attempt attempt, Map<String, String> settled) {
        if (attempt.needsVote()) {
            return Optional.ofNullable(settled.get(attempt.vote().key()))
                    .flatMap(set -> set.equals(attempt.proposed().set())
                            ? Optional.of(attempt.proposed())
                            : commandIn(attempt.order(), set));
        }
        return attempt.earlier().or(() -> attempt.allAnswered() ? Optional.of(attempt.proposed()) : Optional.empty());
    }

    /** Empty for a Set that this node has not heard of yet. */
    private Optional<Command> commandIn(AnyOrder order, String set) {
        try {
            return Optional.of(order.commandIn(set, reader));
        } catch (InvalidException unknownSet) {
            return Optional.empty();
        }
    }
}
