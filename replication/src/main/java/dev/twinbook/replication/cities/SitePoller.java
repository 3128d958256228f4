package dev.twinbook.replication.cities;

import dev.twinbook.replication.election.Reachability;
import dev.twinbook.runtime.time.MonotonicTime;
import dev.twinbook.runtime.watchdog.Loop;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Repeats one query on one database, so that no decision has to wait for a site that may be gone. */
final class SitePoller<T> implements AutoCloseable {
    private record Observation<T>(T value, MonotonicTime at, MonotonicTime steadySince) {}

    static final Duration SILENT_AFTER = Duration.ofSeconds(1);

    private final MonotonicTime started = MonotonicTime.now();
    private final Loop loop;
    private volatile @Nullable Observation<T> answer;

    SitePoller(String site, Duration pause, Supplier<T> question) {
        loop = new Loop("poller-" + site, pause, () -> note(question.get()));
        loop.start();
    }

    private void note(T value) {
        Observation<T> before = answer;
        MonotonicTime now = MonotonicTime.now();
        answer = new Observation<>(
                value, now, before == null || before.at().isOlderThan(SILENT_AFTER) ? now : before.steadySince());
    }

    Reachability contact() {
        Observation<T> last = answer;
        if (last == null) {
            return new Reachability(
                    loop.problem() == null ? Reachability.Kind.UNTRIED : Reachability.Kind.SILENT, started.age());
        }
        return last.at().isOlderThan(SILENT_AFTER)
                ? new Reachability(Reachability.Kind.SILENT, last.at().age())
                : new Reachability(Reachability.Kind.HEARD, last.steadySince().age());
    }

    /** Empty while the site is silent. */
    Optional<T> current() {
        Observation<T> last = answer;
        return last == null || last.at().isOlderThan(SILENT_AFTER) ? Optional.empty() : Optional.of(last.value());
    }

    /** The last result, however old it is. */
    Optional<T> lastKnown() {
        return Optional.ofNullable(answer).map(Observation::value);
    }

    @Nullable
    String problem() {
        return loop.problem();
    }

    @Override
    public void close() {
        loop.stop();
    }
}
