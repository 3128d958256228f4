package dev.twinbook.gateway.routing;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.twinbook.ledger.rules.Caller;
import dev.twinbook.ledger.rules.Command;
import dev.twinbook.ledger.rules.StateTable;
import dev.twinbook.ledger.writer.CommandSender;
import dev.twinbook.ledger.writer.FreshReader;
import dev.twinbook.ledger.writer.RetryReplies;
import dev.twinbook.runtime.UnavailableException;
import dev.twinbook.schemas.reply.Reason;
import dev.twinbook.schemas.reply.Reply;
import java.time.Duration;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Takes commands and fresh reads to their Sets, and answers in bounded time whatever a writer does. */
public final class Router implements CommandSender, FreshReader {
    public static final Duration DEFAULT_TIMEOUT = Duration.ofSeconds(10);

    private final SetRoutes routes;
    private final Duration timeout;

    /** @param timeout how long a writer may stay silent before the answer is {@code retry} */
    public Router(SetRoutes routes, Duration timeout) {
        this.routes = routes;
        this.timeout = timeout;
    }

    @Override
    public CompletableFuture<List<Reply>> send(Caller caller, List<Command> commands) {
        if (commands.isEmpty()) {
            return completedFuture(List.of());
        }
        return isOneSet(commands) ? sendToOneSet(caller, commands) : split(caller, commands);
    }

    private static boolean isOneSet(List<Command> commands) {
        String set = commands.get(0).set();
        for (int i = 1; i < commands.size(); i++) {
            if (!commands.get(i).set().equals(set)) {
                return false;
            }
        }
        return true;
    }

    private CompletableFuture<List<Reply>> split(Caller caller, List<Command> commands) {
        Map<String, CompletableFuture<List<Reply>>> answers = new HashMap<>();
        commands.stream()
                .collect(Collectors.groupingBy(Command::set))
                .forEach((set, part) -> answers.put(set, sendToOneSet(caller, part)));
        return CompletableFuture.allOf(answers.values().toArray(CompletableFuture<?>[]::new))
                .thenApply(done -> {
                    Map<String, Iterator<Reply>> replies = new HashMap<>();
                    answers.forEach(
                            (set, answer) -> replies.put(set, answer.join().iterator()));
                    return commands.stream()
                            .map(command ->
                                    requireNonNull(replies.get(command.set())).next())
                            .toList();
                });
    }

    private CompletableFuture<List<Reply>> sendToOneSet(Caller caller, List<Command> commands) {
        String set = commands.get(0).set();
        return inTime(
                routes.senderOf(set).send(caller, commands),
                () -> completedFuture(RetryReplies.of(commands, Reason.UNAVAILABLE, silence(set))));
    }

    @Override
    public <T> CompletableFuture<Optional<T>> read(String set, StateTable<T> table, String key) {
        return inTime(
                routes.readerOf(set).read(set, table, key), () -> failedFuture(new UnavailableException(silence(set))));
    }

    /** A copy is timed, since the writer still owns the original. */
    private <T> CompletableFuture<T> inTime(CompletableFuture<T> answer, Supplier<CompletableFuture<T>> ifLate) {
        return answer.copy()
                .orTimeout(timeout.toNanos(), TimeUnit.NANOSECONDS)
                .exceptionallyCompose(
                        failure -> failure instanceof TimeoutException ? ifLate.get() : failedFuture(failure));
    }

    private static String silence(String set) {
        return "the writer of the Set " + set + " did not answer in time";
    }
}
