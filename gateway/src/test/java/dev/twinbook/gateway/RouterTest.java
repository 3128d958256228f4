package dev.twinbook.gateway;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;

import dev.twinbook.gateway.routing.Router;
import dev.twinbook.gateway.routing.SetRoutes;
import dev.twinbook.ledger.rules.Caller;
import dev.twinbook.ledger.rules.Command;
import dev.twinbook.ledger.rules.Orders;
import dev.twinbook.ledger.rules.StateTable;
import dev.twinbook.ledger.writer.RetryReplies;
import dev.twinbook.schemas.reply.Reason;
import dev.twinbook.schemas.reply.Reply;
import dev.twinbook.schemas.reply.Status;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RouterTest {
    private static final Duration ENDLESS = Duration.ofHours(1);

    private final Set<String> written = ConcurrentHashMap.newKeySet();
    private final List<String> arrived = Collections.synchronizedList(new ArrayList<>());

    @Test
    void givesTheNextWriterWhatWaitedInItsOrder() {
        try (Router router = holding(ENDLESS)) {
            List<CompletableFuture<List<Reply>>> answers = IntStream.range(0, 200)
                    .mapToObj(i -> send(router, "moving", "c" + i, 1))
                    .toList();
            assertThat(answers).noneMatch(CompletableFuture::isDone);

            written.add("moving");

            assertThat(answers).allMatch(answer -> answer.join().get(0).status() != Status.RETRY);
            assertThat(arrived)
                    .isEqualTo(IntStream.range(0, 200).mapToObj(i -> "c" + i).toList());
        }
    }

    @Test
    void saysRetryOnceItsTimeoutIsOver() {
        try (Router router = holding(Duration.ofMillis(50))) {
            assertThat(send(router, "dead", "c", 3).join())
                    .hasSize(3)
                    .allMatch(reply -> reply.status() == Status.RETRY && "no writer".equals(reply.message()));
        }
    }

    @Test
    void manyDeadSetsHoldABoundedAmountAndLeaveRoomForOthers() {
        try (Router router = holding(ENDLESS)) {
            IntStream.range(0, 20).forEach(set -> send(router, "dead-" + set, "first", 1));
            long heldThousands = IntStream.range(0, 1000)
                    .mapToObj(i -> send(router, "dead-" + i / 50, "c", 1000))
                    .filter(answer -> !answer.isDone())
                    .count();
            assertThat(heldThousands).isBetween(80L, 200L);

            CompletableFuture<List<Reply>> local = send(router, "local", "c", 1000);
            assertThat(local).isNotDone();
            written.add("local");
            assertThat(local.join()).noneMatch(reply -> reply.status() == Status.RETRY);
        }
    }

    private static CompletableFuture<List<Reply>> send(Router router, String set, String id, int count) {
        Command command = Command.repeatable(id, set, new Orders.CancelOrder("order"));
        return router.send(Caller.system("local"), Collections.nCopies(count, command));
    }

    private Router holding(Duration timeout) {
        SetRoutes writers = new SetRoutes() {
            @Override
            public CompletableFuture<List<Reply>> send(Caller caller, List<Command> commands) {
                return completedFuture(
                        written.contains(commands.get(0).set())
                                ? commands.stream().map(RouterTest.this::take).toList()
                                : RetryReplies.of(commands, Reason.UNAVAILABLE, "no writer"));
            }

            @Override
            public Optional<?> writerOf(String set) {
                return Optional.empty();
            }

            @Override
            public <T> CompletableFuture<Optional<T>> read(String set, StateTable<T> table, String key) {
                throw new UnsupportedOperationException();
            }
        };
        return new Router(writers, ENDLESS, timeout, new SimpleMeterRegistry());
    }

    private Reply take(Command command) {
        arrived.add(command.id());
        return new Reply(command.id(), Status.ACCEPTED, command.set(), 1L, null, null, false);
    }
}
