package dev.twinbook.ledger.writer;

import dev.twinbook.ledger.rules.Command;
import dev.twinbook.schemas.reply.Reason;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The bounded queue in front of a writer. */
final class WriterQueue {
    private static final int MAX_COMMANDS = 200_000;
    private static final int MAX_QUERIES = 50_000;

    private final List<QueuedCommands> submissions = new ArrayList<>();
    private final List<QueuedRead<?>> queries = new ArrayList<>();
    private int commands;
    private int wakeAtSubmissions;
    private @Nullable String shutBecause;

    void add(QueuedCommands submission) {
        int count = Command.count(submission.commands);
        String shut;
        synchronized (this) {
            shut = shutBecause;
            if (shut == null && commands < MAX_COMMANDS) {
                commands += count;
                submissions.add(submission);
                if (submissions.size() >= wakeAtSubmissions) {
                    notifyAll();
                }
                return;
            }
        }
        if (shut == null) {
            submission.abandon(Reason.OVERLOADED, "too many commands are waiting");
        } else {
            submission.abandon(Reason.UNAVAILABLE, shut);
        }
    }

    void add(QueuedRead<?> query) {
        String shut;
        synchronized (this) {
            shut = shutBecause;
            if (shut == null && queries.size() < MAX_QUERIES) {
                queries.add(query);
                notifyAll();
                return;
            }
        }
        query.abandon(shut == null ? "too many reads are waiting" : shut);
    }

    /** Waits until that many submissions are queued, or one query is. */
    @SuppressWarnings("WaitNotInLoop") // the writer's own loop looks again
    synchronized void awaitWork(int wanted, Duration atMost) throws InterruptedException {
        wakeAtSubmissions = wanted;
        if (submissions.size() < wanted && queries.isEmpty() && shutBecause == null) {
            TimeUnit.NANOSECONDS.timedWait(this, atMost.toNanos());
        }
    }

    /** Ends a wait for work. */
    synchronized void wake() {
        notifyAll();
    }

    synchronized void takeSubmissions(Collection<QueuedCommands> into) {
        into.addAll(submissions);
        submissions.clear();
        commands = 0;
    }

    synchronized void takeQueries(Collection<QueuedRead<?>> into) {
        into.addAll(queries);
        queries.clear();
    }

    synchronized int waitingSubmissions() {
        return submissions.size();
    }

    synchronized int waitingCommands() {
        return commands;
    }

    synchronized void open() {
        shutBecause = null;
    }

    /** Refuses all that is queued, and all that comes until the queue is opened. */
    void shut(String why) {
        List<QueuedCommands> waiting = new ArrayList<>();
        List<QueuedRead<?>> asking = new ArrayList<>();
        synchronized (this) {
            shutBecause = why;
            takeSubmissions(waiting);
            takeQueries(asking);
            notifyAll();
        }
        waiting.forEach(submission -> submission.abandon(Reason.UNAVAILABLE, why));
        asking.forEach(query -> query.abandon(why));
    }
}
