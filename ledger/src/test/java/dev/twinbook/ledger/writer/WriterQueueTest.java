package dev.twinbook.ledger.writer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.awaitility.Awaitility.await;

import dev.twinbook.ledger.Commands;
import dev.twinbook.ledger.rules.Command;
import dev.twinbook.schemas.reply.Reason;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class WriterQueueTest {
    private final WriterQueue inbox = new WriterQueue();

    @Test
    void commandsPastTheBoundAreRefusedUntilTheWriterTakesThoseThatWait() {
        List<Command> array = Collections.nCopies(10_000, Commands.of("K", Commands.transfer("a", "b", 1)));
        List<QueuedCommands> offered = Stream.generate(() -> new QueuedCommands(Commands.ADMIN, array))
                .limit(40)
                .toList();
        offered.forEach(inbox::add);

        assertThat(offered.subList(0, 20)).noneMatch(waiting -> waiting.answer.isDone());
        assertThat(offered.subList(20, 40))
                .allMatch(refused ->
                        refused.answer.isDone() && refused.answer.join().get(0).reason() == Reason.OVERLOADED);

        inbox.takeSubmissions(new ArrayList<>());
        inbox.add(new QueuedCommands(Commands.ADMIN, array));
        assertThat(inbox.waitingCommands()).isEqualTo(10_000);
    }

    @Test
    void aWriterThatGathersIsWokenByTheLastThatItWantsOrByARead() {
        List<Command> one = List.of(Commands.of("K", Commands.transfer("a", "b", 1)));
        Thread forThree = gathering(3);
        inbox.add(new QueuedCommands(Commands.ADMIN, one));
        inbox.add(new QueuedCommands(Commands.ADMIN, one));
        assertThat(forThree.getState()).isEqualTo(Thread.State.TIMED_WAITING);
        inbox.add(new QueuedCommands(Commands.ADMIN, one));
        await().until(() -> !forThree.isAlive());

        Thread forTen = gathering(10);
        inbox.add(new QueuedRead<Boolean>(state -> true, new CompletableFuture<>()));
        await().until(() -> !forTen.isAlive());
    }

    private Thread gathering(int wanted) {
        Thread writer = new Thread(
                () -> assertThatNoException().isThrownBy(() -> inbox.awaitWork(wanted, Duration.ofMinutes(1))));
        writer.start();
        await().until(() -> writer.getState() == Thread.State.TIMED_WAITING);
        return writer;
    }

    @Test
    void readsPastTheBoundAreRefused() {
        List<QueuedRead<Boolean>> offered = Stream.generate(
                        () -> new QueuedRead<Boolean>(state -> true, new CompletableFuture<>()))
                .limit(51_000)
                .toList();
        offered.forEach(inbox::add);

        assertThat(offered.subList(0, 50_000))
                .noneMatch(waiting -> waiting.answer().isDone());
        assertThat(offered.subList(50_000, 51_000))
                .allMatch(refused -> refused.answer().isCompletedExceptionally());
    }
}
