package dev.twinbook.app.local;

import dev.twinbook.app.Failure;
import dev.twinbook.app.node.TimedWork;
import dev.twinbook.runtime.UnavailableException;
import dev.twinbook.runtime.job.Waiting;
import dev.twinbook.runtime.time.LedgerClock;
import dev.twinbook.runtime.time.MonotonicTime;
import dev.twinbook.saga.Sagas;
import dev.twinbook.sandbox.ServerFolder;
import dev.twinbook.sandbox.bank.BankBooks;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Moves a light sandbox's clock. It stops at each moment at which something falls due, and waits until that has happened.
 * So an order that confirms itself after 14 days does so on its own day, and what follows from that falls due in turn.
 */
final class SandboxClock {
    private static final String FILE = "clock-lead";
    private static final Duration MAX_LEAD = Duration.ofDays(36_500);

    /** Past this many stops, an advance makes at most as many more, each for all that is due by then. */
    private static final int EXACT_STOPS = 500;

    /** While an application keeps sending commands, no two rounds see the same events. */
    private static final int IDLE_ROUNDS_UNDER_TRAFFIC = 20;

    private static final Duration POLL = Duration.ofMillis(2);

    /** For a bank that is back to be probed, and for its breaker to close. */
    private static final Duration WAIT_FOR_PEERS = Duration.ofSeconds(3);

    /** Longer than any one call of an endpoint or a bank may take. */
    private static final Duration MAX_STANDSTILL = Duration.ofMinutes(1);

    private final ServerFolder folder;
    private final Supplier<List<TimedWork>> nodes;
    private final BankBooks bank;
    private Duration lead;

    /** Sets this process's clock to where the sandbox's stood. */
    SandboxClock(ServerFolder folder, Supplier<List<TimedWork>> nodes, BankBooks bank) {
        this.folder = folder;
        this.nodes = nodes;
        this.bank = bank;
        lead = storedLead(folder);
        LedgerClock.setLead(lead);
    }

    static Duration storedLead(ServerFolder folder) {
        return folder.read(FILE).map(Duration::parse).orElse(Duration.ZERO);
    }

    void reset() {
        setLead(Duration.ZERO);
    }

    void advance(Duration by) {
        if (by.isNegative() || by.compareTo(MAX_LEAD.minus(lead)) > 0) {
            throw Failure.usage("the clock moves only forwards, and by at most " + MAX_LEAD.toDays()
                    + " days in all; a reset brings it back");
        }
        Duration goal = lead.plus(by);

        sagas().forEach(Sagas::endPauses);
        Waiting.until(WAIT_FOR_PEERS, () -> sagas().noneMatch(sagas -> sagas.areBusy(true)));
        Duration untilNext = finishDueWork(by);
        for (int stops = 0; lead.compareTo(goal) < 0; stops++) {
            Duration left = goal.minus(lead);
            Duration least = stops < EXACT_STOPS ? Duration.ZERO : by.dividedBy(EXACT_STOPS);
            setLead(lead.plus(Collections.min(List.of(left, Collections.max(List.of(least, untilNext))))));
            sagas().forEach(Sagas::endPauses);
            untilNext = finishDueWork(goal.minus(lead));
        }
    }

    /** The file comes first, so that a restart never finds events in its future. */
    private void setLead(Duration ahead) {
        folder.write(FILE, ahead.toString());
        lead = ahead;
        LedgerClock.setLead(ahead);
    }

    /** @return how far to move the clock for more to fall due; {@code ahead} if nothing does by then */
    private Duration finishDueWork(Duration ahead) {
        Instant now = LedgerClock.now();
        Instant horizon = now.plus(ahead);
        MonotonicTime movedAt = MonotonicTime.now();
        Map<String, Long> before = Map.of();
        int idleRounds = 0;
        while (true) {
            List<TimedWork> running = nodes.get();
            if (running.isEmpty()) {
                throw new UnavailableException("no node is running; start one with 'twinbook sandbox start'");
            }
            Map<String, Long> seqs = new HashMap<>();
            List<Instant> due = new ArrayList<>(bank.pendingUntil());
            due.add(horizon.plusMillis(1));
            for (TimedWork node : running) {
                TimedWork.Outlook outlook = node.runDue(horizon);
                seqs.putAll(outlook.seqs());
                due.addAll(outlook.due());
            }
            Instant next = Collections.min(due);
            boolean written = seqs.keySet().containsAll(running.get(0).sets());
            boolean idle = written && next.isAfter(now) && sagas().noneMatch(sagas -> sagas.areBusy(false));
            // Work passes from one part to another, so the round before must have seen the same events.
            if (idle && (seqs.equals(before) || ++idleRounds == IDLE_ROUNDS_UNDER_TRAFFIC)) {
                return next.isAfter(horizon)
                        ? ahead
                        : Duration.between(LedgerClock.now(), next).plusMillis(2);
            }
            if (!seqs.equals(before)) {
                movedAt = MonotonicTime.now();
            }
            if (movedAt.isOlderThan(MAX_STANDSTILL)) {
                throw new UnavailableException(
                        "the clock stopped at " + now + ", where work that is due does not end; see 'twinbook status'");
            }
            before = seqs;
            Waiting.sleep(POLL);
        }
    }

    private Stream<Sagas> sagas() {
        return nodes.get().stream().map(TimedWork::sagas);
    }
}
