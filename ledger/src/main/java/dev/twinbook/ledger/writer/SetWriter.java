package dev.twinbook.ledger.writer;

import dev.twinbook.ledger.log.Epochs;
import dev.twinbook.ledger.log.EventLog;
import dev.twinbook.ledger.log.EventLog.WriterSession;
import dev.twinbook.ledger.log.LogReader;
import dev.twinbook.ledger.rules.Caller;
import dev.twinbook.ledger.rules.Command;
import dev.twinbook.ledger.state.StoredState;
import dev.twinbook.runtime.DamagedLogException;
import dev.twinbook.runtime.UnavailableException;
import dev.twinbook.runtime.watchdog.WorkerThread;
import dev.twinbook.schemas.reply.Reply;
import io.micrometer.core.instrument.MeterRegistry;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One Set's thread on one node. It writes the Set while it can open the log. Otherwise it follows the log, so that it can
 * take over warm, and answers {@code retry}.
 */
public final class SetWriter implements CommandSender, AutoCloseable {
    private record Replacement(Path folder, CompletableFuture<Boolean> done) {}

    private static final Logger LOG = LoggerFactory.getLogger(SetWriter.class);
    private static final Duration PAUSE = Duration.ofMillis(200);
    private static final Duration MAX_WAIT_AT_START = Duration.ofSeconds(3);

    private final WriterSettings settings;
    private final EventLog log;
    private final SessionObserver observer;
    private final StoredState state;
    private final StateRecovery recovery;
    private final WriterQueue queue = new WriterQueue();
    private final WriterMetrics metrics;
    private final Thread thread;
    private final CountDownLatch stop = new CountDownLatch(1);
    private final AtomicReference<@Nullable Replacement> replacement = new AtomicReference<>();
    private volatile WriterStatus status;
    private volatile @Nullable String restartBecause;

    /** @param reader the same log, as this city holds it */
    public SetWriter(WriterSettings settings, EventLog log, LogReader reader, MeterRegistry registry) {
        this(settings, log, reader, registry, SessionObserver.NONE);
    }

    public SetWriter(
            WriterSettings settings, EventLog log, LogReader reader, MeterRegistry registry, SessionObserver observer) {
        this.observer = observer;
        this.settings = settings;
        this.log = log;
        state = StoredState.forWriter(settings.folder());
        recovery = new StateRecovery(settings.set(), state, reader);
        status = new WriterStatus(settings.set(), state.checkpoint().position().seq(), 0, "it is starting");
        metrics = new WriterMetrics(registry, settings.set(), this::status, queue);
        thread = new WorkerThread("writer-" + settings.set(), true, this::run, () -> restart("its writer was stuck"));
        thread.start();
    }

    /** The commands must all be for this Set. */
    @Override
    public CompletableFuture<List<Reply>> send(Caller caller, List<Command> commands) {
        QueuedCommands submission = new QueuedCommands(caller, commands);
        queue.add(submission);
        return submission.answer;
    }

    /** A fresh read. The question runs on the writer's thread, so it must be quick. */
    public <T> CompletableFuture<T> query(Function<? super StoredState, T> question) {
        QueuedRead<T> query = new QueuedRead<>(question, new CompletableFuture<>());
        queue.add(query);
        return query.answer();
    }

    public WriterStatus status() {
        return status;
    }

    /**
     * Ends the session, even if the writer's thread is stuck: what waits is refused at once, and a standby may take the
     * Set as soon as the lease runs out.
     */
    public void restart(String why) {
        restartBecause = why;
        log.disown();
        waitBecause(why);
    }

    private void requireNoRestart() {
        WorkerThread.progressed();
        String why = restartBecause;
        if (why != null) {
            restartBecause = null;
            throw new UnavailableException(why);
        }
    }

    /** Makes a new folder that holds this writer's state as it was last saved. */
    public void copyState(Path folder) {
        state.copyTo(folder);
    }

    /**
     * Swaps the state, between two batches, for a closed one that was replayed from the same log. Commands wait while it
     * catches up, so it should be nearly current.
     */
    public CompletableFuture<?> replaceState(Path folder) {
        Replacement wanted = new Replacement(folder, new CompletableFuture<>());
        if (!replacement.compareAndSet(null, wanted)) {
            throw new UnavailableException(refusal("its state is already being replaced"));
        }
        return wanted.done();
    }

    private boolean adoptReplacement() {
        Replacement wanted = replacement.getAndSet(null);
        if (wanted == null) {
            return false;
        }
        try {
            recovery.adopt(wanted.folder());
        } catch (RuntimeException e) {
            wanted.done().completeExceptionally(e);
            throw e;
        }
        wanted.done().complete(true);
        return true;
    }

    private void run() {
        try (state) {
            do {
                try {
                    adoptReplacement();
                    catchUp();
                    EventLog.OpenResult opened = log.open();
                    standBy(opened instanceof EventLog.Standby standby ? standby.why() : write((WriterSession) opened));
                } catch (RuntimeException e) {
                    fail(e);
                } catch (InterruptedException e) {
                    standBy("its writer was restarted");
                }
            } while (pause());
        } finally {
            waitBecause("this node's writer has stopped");
        }
    }

    /** @return false once it is to stop */
    private boolean pause() {
        WorkerThread.progressed();
        restartBecause = null;
        try {
            return !stop.await(PAUSE.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException byTheWatchdog) {
            return !stopping();
        }
    }

    private void catchUp() {
        long startNanos = System.nanoTime();
        recovery.catchUp(() -> {
            requireNoRestart();
            if (stopping()) {
                throw new UnavailableException("the node is stopping");
            }
            if (System.nanoTime() - startNanos > MAX_WAIT_AT_START.toNanos()) {
                waitBecause("it is replaying its log");
            }
        });
        state.saveIfDue();
    }

    /** Runs one session, and returns why it ended. */
    private String write(WriterSession session) throws InterruptedException {
        try {
            catchUp();
            if (!state.checkpoint().position().equals(session.head().position())) {
                return "another writer has taken over";
            }
            LOG.info(
                    "writing the Set {} in epoch {}, from seq {}",
                    settings.set(),
                    Epochs.counter(session.head().epoch()),
                    session.head().position().seq());
            return serve(session);
        } finally {
            log.endingSession();
            session.close();
        }
    }

    private String serve(WriterSession session) throws InterruptedException {
        WriterLoop loop = new WriterLoop(settings, session, state, queue, metrics);
        String ending = "the node is stopping";
        queue.open();
        try (SessionObserver.Listener listener = observer.opened(this)) {
            while (!stopping()) {
                requireNoRestart();
                session.keepAlive();
                Optional<String> handOver = log.reasonToHandOver();
                if (handOver.isPresent()) {
                    ending = handOver.get();
                    break;
                }
                long epoch = Epochs.counter(session.head().epoch());
                status = new WriterStatus(
                        settings.set(), state.checkpoint().position().seq(), epoch, null);
                loop.turn(listener);
                if (adoptReplacement()) {
                    recovery.catchUp(() -> {
                        requireNoRestart();
                        session.keepAlive();
                    });
                    loop.stateWasReplaced();
                }
            }
            return ending;
        } catch (RuntimeException e) {
            ending = RetryReplies.explain(e);
            throw e;
        } finally {
            // The queue first: a later command must not get in behind one that is to be retried.
            queue.shut(refusal(ending));
            loop.abandon(refusal(ending));
        }
    }

    private void fail(RuntimeException cause) {
        if (cause instanceof DamagedLogException) {
            log.reportDamage();
        }
        String why = RetryReplies.explain(cause);
        if (cause instanceof UnavailableException || why.equals(status.waiting())) {
            standBy(why);
        } else {
            LOG.error("the Set {} has stopped", settings.set(), cause);
            waitBecause(why);
        }
    }

    private void standBy(String why) {
        if (!why.equals(status.waiting())) {
            LOG.info("not writing the Set {}: {}", settings.set(), why);
        }
        waitBecause(why);
    }

    private void waitBecause(String why) {
        status = new WriterStatus(settings.set(), state.checkpoint().position().seq(), status.epoch(), why);
        queue.shut(refusal(why));
    }

    private String refusal(String why) {
        return "the Set " + settings.set() + " is waiting: " + why;
    }

    private boolean stopping() {
        return stop.getCount() == 0;
    }

    /** Finishes the batch in hand, and saves the state. */
    @Override
    public void close() {
        stop.countDown();
        queue.wake();
        try {
            thread.join();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
