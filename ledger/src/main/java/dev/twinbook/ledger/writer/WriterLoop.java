package dev.twinbook.ledger.writer;

import dev.twinbook.ledger.log.Batch;
import dev.twinbook.ledger.log.EventLog;
import dev.twinbook.ledger.rules.Caller;
import dev.twinbook.ledger.rules.LockBooks;
import dev.twinbook.ledger.state.StoredState;
import dev.twinbook.schemas.reply.Reason;
import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** A writer's work in one session: take what waits, decide it, commit one row, and only then answer. */
final class WriterLoop {
    private static final Duration MAX_IDLE = Duration.ofMillis(250);

    /**
     * Callers who have just been answered are about to send again, and a commit costs as much as fifty commands. So when
     * there are this many, the writer waits briefly for three quarters of them.
     */
    private static final int MANY_CALLERS = 16;

    private static final Duration MAX_GATHERING = Duration.ofMillis(2);

    private final WriterSettings settings;
    private final EventLog.WriterSession session;
    private final StoredState state;
    private final WriterQueue queue;
    private final WriterMetrics metrics;
    private final DeadlineTimer timer;
    private final Caller system;
    private final Deque<QueuedCommands> waiting = new ArrayDeque<>();
    private final List<QueuedCommands> inBatch = new ArrayList<>();
    private final List<QueuedRead<?>> queries = new ArrayList<>();
    private int callers;
    private boolean begun;
    private LocalDate lockedThrough = LocalDate.MIN;

    WriterLoop(
            WriterSettings settings,
            EventLog.WriterSession session,
            StoredState state,
            WriterQueue queue,
            WriterMetrics metrics) {
        this.settings = settings;
        this.session = session;
        this.state = state;
        this.queue = queue;
        this.metrics = metrics;
        this.timer = new DeadlineTimer(state);
        this.system = Caller.system(settings.city());
    }

    /** Commits at most one batch. If it throws, the session must be abandoned. */
    void turn(SessionObserver.Listener observer) throws InterruptedException {
        if (waiting.isEmpty() && queries.isEmpty()) {
            state.saveIfDue();
            long untilDeadline = timer.nextPoll().toEpochMilli() - session.now().toEpochMilli();
            if (callers >= MANY_CALLERS) {
                queue.awaitWork(callers * 3 / 4, MAX_GATHERING);
            }
            queue.awaitWork(1, Duration.ofMillis(Math.min(untilDeadline, MAX_IDLE.toMillis())));
        }
        if (queries.isEmpty()) {
            queue.takeQueries(queries);
        }
        OpenBatch batch = new OpenBatch(state, timer, settings, session.head(), session.now());
        lockClosedDays(batch);
        if (!begun) {
            observer.firstCommands().forEach(command -> batch.decide(system, command));
            begun = true;
        }
        batch.passDeadlines(system);
        boolean deadlinesPassed = !batch.isFull();
        fill(batch);
        commit(batch);
        if (!batch.followUps.isEmpty()) {
            observer.committed(batch.followUps);
        }
        callers = inBatch.size() + queue.waitingSubmissions();
        inBatch.forEach(QueuedCommands::commit);
        inBatch.clear();
        if (deadlinesPassed) {
            queries.forEach(query -> query.run(state));
            queries.clear();
        }
    }

    /** A Set that was added or restored after a close, or lost its lock in a failover, gets the lock before any command. */
    private void lockClosedDays(OpenBatch batch) {
        LocalDate closed = settings.closedThrough().get().orElse(LocalDate.MIN);
        if (closed.isAfter(lockedThrough)
                && LockBooks.isLocked(batch.decide(system, LockBooks.command(settings.set(), closed)))) {
            lockedThrough = closed;
        }
    }

    private void fill(OpenBatch batch) {
        if (waiting.isEmpty()) {
            queue.takeSubmissions(waiting);
        }
        batch.prefetch(waiting);
        while (!waiting.isEmpty() && !batch.isFull()) {
            QueuedCommands submission = waiting.getFirst();
            inBatch.add(submission);
            if (submission.caller.dryRun()) {
                batch.dryRun(submission);
            }
            while (!submission.isDecided() && !batch.isFull()) {
                submission.decided(batch.decide(submission.caller, submission.next()));
                // A deadline that waited for a step may be overdue once the step is answered.
                batch.passDeadlines(system);
            }
            if (submission.isDecided()) {
                waiting.removeFirst();
            }
        }
    }

    private void commit(OpenBatch open) {
        if (!open.encoded.isEmpty()) {
            Batch batch = open.seal();
            long startNanos = System.nanoTime();
            session.append(batch);
            metrics.committed(open.encoded.size(), System.nanoTime() - startNanos);
            state.committed(batch, open.encoded);
        } else if (!inBatch.isEmpty() || !queries.isEmpty()) {
            // Reads and duplicates store nothing, but a deposed writer's answers to them would be stale.
            session.confirm();
        }
    }

    void stateWasReplaced() {
        timer.startOver();
    }

    void abandon(String why) {
        inBatch.forEach(submission -> submission.abandon(Reason.UNAVAILABLE, why));
        waiting.forEach(submission -> submission.abandon(Reason.UNAVAILABLE, why));
        queries.forEach(query -> query.abandon(why));
    }
}
