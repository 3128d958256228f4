package dev.twinbook.ledger.writer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.twinbook.ledger.Commands;
import dev.twinbook.ledger.rules.Command;
import dev.twinbook.schemas.reply.Reason;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class WriterQueueTest {
    private static final Duration TIMEOUT = Duration.ofMinutes(1);

    private final WriterQueue queue = new WriterQueue();

    @Test
    void commandsPastTheBoundAreRefusedUntilTheWriterTakesThoseThatWait() {
        List<Command> array = Collections.nCopies(10_000, Commands.of("K", Commands.transfer("a", "b", 1)));
        List<QueuedCommands> offered = Stream.generate(() -> new QueuedCommands(Commands.ADMIN, array))
                .limit(40)
                .toList();
        offered.forEach(queue::add);

        assertThat(offered.subList(0, 20)).noneMatch(waiting -> waiting.answer.isDone());
        assertThat(offered.subList(20, 40))
                .allMatch(refused ->
                        refused.answer.isDone() && refused.answer.join().get(0).reason() == Reason.OVERLOADED);

        queue.takeSubmissions(new ArrayList<>());
        queue.add(new QueuedCommands(Commands.ADMIN, array));
        assertThat(queue.waitingCommands()).isEqualTo(10_000);
    }

    @Test
    void aWriterThatGathersIsWokenByTheLastThatItWantsOrByARead() {
        List<Command> one = List.of(Commands.of("K", Commands.transfer("a", "b", 1)));
        Future<?> forThree = gathering(3);
        queue.add(new QueuedCommands(Commands.ADMIN, one));
        queue.add(new QueuedCommands(Commands.ADMIN, one));
        assertThat(forThree).isNotDone();
        queue.add(new QueuedCommands(Commands.ADMIN, one));
        assertThat(forThree).succeedsWithin(TIMEOUT);

        Future<?> forTen = gathering(10);
        queue.add(new QueuedRead<Boolean>(state -> true, new CompletableFuture<>()));
        assertThat(forTen).succeedsWithin(TIMEOUT);
    }

    /** Returns once the writer waits. It would wait far longer than the test does, so only a waking ends it. */
    private Future<?> gathering(int wanted) {
        FutureTask<Boolean> wait = new FutureTask<>(() -> {
            queue.awaitWork(wanted, Duration.ofDays(1));
            return true;
        });
        Thread writer = new Thread(wait);
        writer.setDaemon(true);
        writer.start();
        await().atMost(TIMEOUT).until(() -> writer.getState() == Thread.State.TIMED_WAITING);
        return wait;
    }

    @Test
    void readsPastTheBoundAreRefused() {
        List<QueuedRead<Boolean>> offered = Stream.generate(
                        () -> new QueuedRead<Boolean>(state -> true, new CompletableFuture<>()))
                .limit(51_000)
                .toList();
        offered.forEach(queue::add);

        assertThat(offered.subList(0, 50_000))
                .noneMatch(waiting -> waiting.answer().isDone());
        assertThat(offered.subList(50_000, 51_000))
                .allMatch(refused -> refused.answer().isCompletedExceptionally());
    }
}
