package dev.twinbook.app.node;

import dev.twinbook.ledger.control.SetDirectory;
import dev.twinbook.ledger.control.SetSpec;
import dev.twinbook.ledger.rules.Deadline;
import dev.twinbook.ledger.rules.Names;
import dev.twinbook.ledger.rules.StateTable;
import dev.twinbook.ledger.writer.LocalWriters;
import dev.twinbook.ledger.writer.SetWriter;
import dev.twinbook.runtime.UnavailableException;
import dev.twinbook.saga.Sagas;
import dev.twinbook.saga.notify.Notifier;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** The work that a node does when its time comes: deadlines, notifications and steps. A light sandbox drives it. */
public final class TimedWork {
    /**
     * @param seqs of the Sets that this node writes
     * @param due for each kind of work, when its next piece falls due; in the past while that piece is under way
     */
    public record Outlook(Map<String, Long> seqs, List<Instant> due) {}

    private record SetOutlook(long seq, List<Deadline> next) {}

    private static final Duration TIMEOUT = Duration.ofSeconds(10);

    private final SetDirectory sets;
    private final LocalWriters writers;
    private final Sagas sagas;
    private final Notifier notifier;

    TimedWork(SetDirectory sets, LocalWriters writers, Sagas sagas, Notifier notifier) {
        this.sets = sets;
        this.writers = writers;
        this.sagas = sagas;
        this.notifier = notifier;
    }

    /** All that need a writer on some node. */
    public List<String> sets() {
        return Stream.concat(Stream.of(Names.CONTROL_SET), sets.all().stream().map(SetSpec::name))
                .toList();
    }

    public Sagas sagas() {
        return sagas;
    }

    /**
     * Passes the deadlines that are due, starts the notifications that are, and says what comes next.
     *
     * @throws UnavailableException if a writer stopped meanwhile
     */
    public Outlook runDue(Instant horizon) {
        Map<String, Long> seqs = new HashMap<>();
        List<Instant> due = new ArrayList<>();
        for (String set : sets()) {
            SetWriter writer = writers.of(set);
            if (writer.status().waiting() == null) {
                // A writer answers a read only after it has passed the deadlines that are due.
                SetOutlook outlook = await(writer.query(state -> new SetOutlook(
                        state.checkpoint().position().seq(),
                        state.scan(
                                StateTable.DEADLINES,
                                Deadline.keyAt(Instant.EPOCH),
                                Deadline.keyAt(horizon.plusMillis(1)),
                                1))));
                seqs.put(set, outlook.seq());
                outlook.next().forEach(deadline -> due.add(deadline.time()));
            }
        }
        notifier.sendDue().forEach(tries -> due.addAll(await(tries)));
        return new Outlook(seqs, due);
    }

    private static <T> T await(CompletableFuture<T> answer) {
        try {
            return answer.orTimeout(TIMEOUT.toMillis(), TimeUnit.MILLISECONDS).join();
        } catch (CompletionException e) {
            throw new UnavailableException("a writer does not answer: " + e.getCause(), e);
        }
    }
}
