package dev.twinbook.saga;

import static org.assertj.core.api.Assertions.assertThat;

import dev.twinbook.runtime.time.ExponentialBackoff;
import dev.twinbook.saga.calls.CallLimiter;
import dev.twinbook.schemas.event.Origin;
import dev.twinbook.schemas.event.Step;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A backlog on a simulated clock, at a peer that leaves every step pending. */
class StepBacklogTest {
    private record Call(StepBacklog.StepAttempt turn, long endNanos) {}

    private static final StepPeer.CallLimits BANK = new StepPeer.CallLimits(
            1, 64, 10_000, new ExponentialBackoff(Duration.ofMillis(250), Duration.ofSeconds(30)));
    private static final Duration TICK = Duration.ofMillis(50);
    private static final Duration CALL = Duration.ofMillis(300);

    private final Random random = new Random(1);
    private final NavigableMap<String, Step> state = new TreeMap<>();
    private final Map<StepBacklog.Scan, String> cursors = new HashMap<>();
    private final Queue<Call> calls = new PriorityQueue<>(Comparator.comparingLong(Call::endNanos));
    private final List<Step> firstTries = new ArrayList<>();
    private final Set<Step> queried = new HashSet<>();
    private StepPeer.CallLimits pace = BANK;
    private StepBacklog backlog = new StepBacklog(BANK, CallLimiter.fixed(BANK.sagas()));
    private Duration queryTime = CALL;
    private int page = 1_000;
    private long nowNanos;

    @Test
    void everyFirstTryIsMadeAtHalfThePeersPaceOrBetter() {
        List<Step> steps = open(35_000);

        run(CALL.multipliedBy(35_000 / 32));

        assertThat(new HashSet<>(firstTries).equals(new HashSet<>(steps))).isTrue();
        assertThat(firstTries.size()).isEqualTo(steps.size());
        assertThat(queried.size()).as("queries went on meanwhile").isGreaterThan(10_000);
    }

    @Test
    void aStepThatWaitsOnDiskIsNotOvertakenByLaterOnes() {
        open(12_000);
        run(Duration.ofSeconds(30));
        Step later = open(1).get(0);
        run(Duration.ofMinutes(2));
        Step latest = open(1).get(0);
        run(CALL);

        assertThat(firstTries.indexOf(later)).isGreaterThanOrEqualTo(10_000);
        assertThat(firstTries.indexOf(latest)).isEqualTo(12_001);
    }

    @Test
    void aNewStepIsSentAtOnceWhileSlowQueriesAreUnderWay() {
        open(25_000);
        restart();
        queryTime = Duration.ofMinutes(1);
        run(Duration.ofSeconds(5));

        List<Step> fresh = open(16);
        run(TICK);

        assertThat(firstTries).isEqualTo(fresh);
    }

    @Test
    void aNewEpochReachesEveryStepThatItInherits() {
        open(35_000);
        restart();

        run(CALL.multipliedBy(35_000 / 24));

        assertThat(queried.size()).isEqualTo(35_000);
        assertThat(firstTries).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4, 5, 6, 7, 8})
    void inLittleMemoryEachStepGetsOneFirstTryAndIsNeverForgotten(long seed) {
        random.setSeed(seed);
        pace = new StepPeer.CallLimits(
                1 + random.nextInt(5), 4, 20, new ExponentialBackoff(Duration.ofMillis(20), Duration.ofSeconds(1)));
        page = 7;
        restart();
        for (int burst = 0; burst < 20; burst++) {
            open(random.nextInt(60));
            run(TICK.multipliedBy(random.nextInt(100)));
        }
        run(Duration.ofMinutes(3));
        assertThat(firstTries).doesNotHaveDuplicates().hasSize(state.size());

        queried.clear();
        run(Duration.ofMinutes(10));
        assertThat(queried).hasSize(state.size());
    }

    private List<Step> open(int count) {
        List<Step> steps = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            Origin origin = new Origin("test", "city", Origin.Via.HTTP);
            Step.Opening opening = new Step.Opening("c", null, origin, null, 1, state.size() + 1L, Instant.EPOCH, 0);
            String id = Long.toHexString(random.nextLong());
            Step step = new Step(
                    id, Step.Kind.PAYOUT, Step.State.OPEN, "card", "a", "x", null, 1, "USD", opening, null, null, null);
            state.put(id, step);
            backlog.changed(step, true, nowNanos);
            steps.add(step);
        }
        return steps;
    }

    private void restart() {
        backlog = new StepBacklog(pace, CallLimiter.fixed(pace.sagas()));
        state.values().forEach(step -> backlog.changed(step, false, nowNanos));
    }

    private void run(Duration time) {
        for (long end = nowNanos + time.toNanos(); nowNanos < end; nowNanos += TICK.toNanos()) {
            while (!calls.isEmpty() && calls.element().endNanos() <= nowNanos) {
                backlog.asked(calls.element().turn());
                backlog.ended(calls.remove().turn(), nowNanos);
            }
            for (var turn = nextTurn(); turn != null; turn = nextTurn()) {
                (turn.tries() == 0 ? firstTries : queried).addAll(turn.steps());
                calls.add(new Call(turn, nowNanos + (turn.tries() == 0 ? CALL : queryTime).toNanos()));
            }
            readPage(backlog.unsentScan);
            readPage(backlog.queryScan);
            assertThat(backlog.size()).isLessThanOrEqualTo(6 * pace.inMemory());
        }
    }

    private StepBacklog.StepAttempt nextTurn() {
        return backlog.nextTurn(Long.MAX_VALUE, nowNanos);
    }

    private void readPage(StepBacklog.Scan scan) {
        if (scan.wantsPage(nowNanos)) {
            List<Step> steps = state.tailMap(cursors.getOrDefault(scan, ""), false).entrySet().stream()
                    .limit(page)
                    .map(Map.Entry::getValue)
                    .toList();
            steps.forEach(step -> scan.found(step, nowNanos));
            cursors.put(scan, steps.size() < page ? "" : steps.get(page - 1).id());
            if (steps.size() < page) {
                scan.finished(nowNanos);
            }
        }
    }
}
