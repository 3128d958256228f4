package dev.twinbook.saga;

import dev.twinbook.ledger.rules.Caller;
import dev.twinbook.ledger.rules.Command;
import dev.twinbook.ledger.writer.SessionObserver;
import dev.twinbook.ledger.writer.SetWriter;
import dev.twinbook.runtime.watchdog.WorkerThread;
import dev.twinbook.schemas.event.Event;
import dev.twinbook.schemas.event.Step;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The sagas of one Set for one writer session, on one thread. They start from the steps that the state has open. */
final class SessionSagas implements SessionObserver.Listener {
    private static final Logger LOG = LoggerFactory.getLogger(SessionSagas.class);
    private static final Duration POLL = Duration.ofMillis(10);
    private static final Duration POLL_UNREACHABLE = Duration.ofMillis(100);
    private static final Duration MAX_IDLE = Duration.ofSeconds(1);

    /** A Set and a channel may share a name. */
    private record PeerName(boolean bank, String name) {
        static PeerName of(Step step) {
            return new PeerName(step.kind().atBank(), step.peer());
        }
    }

    /** Each peer has its own queue, so that a dead peer delays no other. */
    private record PeerQueue(
            PeerName name, StepPeer peer, StepBacklog backlog, StepPages unsentPages, StepPages queryPages) {}

    private final SetWriter writer;
    private final String set;
    private final Caller system;
    private final StepGates gates;
    private final Function<Step, StepPeer> peers;
    private final Map<PeerName, PeerQueue> queues = new ConcurrentHashMap<>();
    /** At most one for each running saga. */
    private final Queue<Object> sagaEvents = new ConcurrentLinkedQueue<>();

    private final Semaphore wakeUps = new Semaphore(0);
    private volatile boolean seeded;
    private volatile boolean over;
    private long sagasStarted;

    SessionSagas(SetWriter writer, Caller system, StepGates gates, Function<Step, StepPeer> peers) {
        this.writer = writer;
        this.set = writer.status().set();
        this.system = system;
        this.gates = gates;
        this.peers = peers;
        // A new session has a new thread, and finds every open step in the state.
        Thread thread = new WorkerThread("sagas-" + set, false, this::run, this::giveUp);
        thread.setDaemon(true);
        thread.start();
    }

    @Override
    public void committed(List<Event> stepEvents) {
        long nowNanos = System.nanoTime();
        for (Event event : stepEvents) {
            for (Step step : event.steps()) {
                queueOf(step).backlog().changed(step, step.opening().seq() == event.seq(), nowNanos);
            }
        }
        wake();
    }

    private void giveUp() {
        if (!over) {
            writer.restart("its sagas were stuck");
        }
    }

    private PeerQueue queueOf(Step step) {
        return queues.computeIfAbsent(PeerName.of(step), name -> {
            StepPeer peer = peers.apply(step);
            return new PeerQueue(
                    name,
                    peer,
                    new StepBacklog(peer.pace(), peer.limiter()),
                    new StepPages(writer),
                    new StepPages(writer));
        });
    }

    private void found(Step step) {
        queueOf(step).backlog().changed(step, false, System.nanoTime());
    }

    private void run() {
        AxonRuntime axon = new AxonRuntime();
        StepPages seed = new StepPages(writer);
        while (!over) {
            WorkerThread.progressed();
            Duration pause = MAX_IDLE;
            try {
                if (!seeded) {
                    seed.read(this::found, () -> seeded = true, this::wake);
                }
                for (Object event = sagaEvents.poll(); event != null; event = sagaEvents.poll()) {
                    axon.handle(event);
                }
                for (PeerQueue queue : queues.values()) {
                    Duration nextPoll = serve(queue, axon);
                    pause = nextPoll.compareTo(pause) < 0 ? nextPoll : pause;
                }
            } catch (RuntimeException e) {
                LOG.error("the sagas of the Set {} met a fault, and go on", set, e);
            }
            sleep(pause);
        }
    }

    /** @return the time until the next poll */
    private Duration serve(PeerQueue queue, AxonRuntime axon) {
        if (!queue.peer().isReachable()) {
            return POLL_UNREACHABLE;
        }
        StepBacklog backlog = queue.backlog();
        long safeSeq = gates.safeSeq().applyAsLong(set);
        long nowNanos = System.nanoTime();
        for (var turn = backlog.nextTurn(safeSeq, nowNanos); turn != null; turn = backlog.nextTurn(safeSeq, nowNanos)) {
            axon.handle(new StepSaga.Released(Long.toString(++sagasStarted), new StepBatch(queue, turn)));
        }
        readPage(queue, backlog.unsentScan, queue.unsentPages());
        readPage(queue, backlog.queryScan, queue.queryPages());
        Duration nextPoll = backlog.nextPoll(POLL, nowNanos);
        return nextPoll == null ? MAX_IDLE : nextPoll;
    }

    private void readPage(PeerQueue queue, StepBacklog.Scan scan, StepPages pages) {
        // The page on its way may be the last, or may fill the queue, so the scan is asked only after it.
        if (!pages.isReading() && scan.wantsPage(System.nanoTime())) {
            pages.read(
                    step -> {
                        if (PeerName.of(step).equals(queue.name())) {
                            scan.found(step, System.nanoTime());
                        }
                    },
                    () -> scan.finished(System.nanoTime()),
                    this::wake);
        }
    }

    private void wake() {
        wakeUps.release();
    }

    private void sleep(Duration atMost) {
        try {
            if (wakeUps.tryAcquire(atMost.toNanos(), TimeUnit.NANOSECONDS)) {
                wakeUps.drainPermits();
            }
        } catch (InterruptedException e) {
            over = true;
        }
    }

    void endPauses() {
        queues.values().forEach(queue -> queue.backlog().endPauses(System.nanoTime()));
        wake();
    }

    boolean isBusy(boolean withUnreachable) {
        return !seeded
                || queues.values().stream()
                        .anyMatch(queue -> (withUnreachable || queue.peer().isReachable())
                                && queue.backlog().isBusy(POLL, System.nanoTime()));
    }

    int stepsInMemory() {
        return queues.values().stream()
                .mapToInt(queue -> queue.backlog().size())
                .sum();
    }

    @Override
    public void close() {
        over = true;
        wake();
    }

    private final class StepBatch implements StepSaga.StepCalls {
        private final PeerQueue queue;
        private final StepBacklog.StepAttempt turn;

        StepBatch(PeerQueue queue, StepBacklog.StepAttempt turn) {
            this.queue = queue;
            this.turn = turn;
        }

        @Override
        public CompletableFuture<List<Command>> ask() {
            return orNothing(() -> queue.peer().ask(turn.steps(), turn.tries()))
                    .whenComplete((outcomes, never) -> queue.backlog().asked(turn));
        }

        @Override
        public CompletableFuture<?> book(List<Command> outcomes) {
            return outcomes.isEmpty() ? CompletableFuture.completedFuture(null) : writer.send(system, outcomes);
        }

        @Override
        public void end() {
            queue.backlog().ended(turn, System.nanoTime());
        }

        @Override
        public void publish(Object event) {
            sagaEvents.add(event);
            wake();
        }

        /** A fault is an unknown outcome like any other. */
        private CompletableFuture<List<Command>> orNothing(Supplier<CompletableFuture<List<Command>>> call) {
            return CompletableFuture.completedFuture(call)
                    .thenCompose(Supplier::get)
                    .exceptionally(fault -> {
                        LOG.error(
                                "the Set {} could not ask {}", set, queue.name().name(), fault);
                        return List.of();
                    });
        }
    }
}
