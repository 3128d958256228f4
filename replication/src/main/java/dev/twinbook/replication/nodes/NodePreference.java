package dev.twinbook.replication.nodes;

import dev.twinbook.runtime.time.MonotonicTime;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** Shares a city's Sets among its nodes: lets a Set's preferred node open it first, and hands the Set back to that node. */
public final class NodePreference {
    /** Short enough for this city to open the Set before another would. */
    private static final Duration HEAD_START = Duration.ofMillis(300);

    private static final Duration WARM_FOR = Duration.ofSeconds(1);
    private static final Duration MIN_HOLD = Duration.ofSeconds(1);
    private static final Duration MAX_HOLD = Duration.ofMinutes(5);
    private static final Duration CAME_BACK_WITHIN = Duration.ofSeconds(3);

    private final Supplier<Optional<String>> preferredOther;
    private final BooleanSupplier written;
    private volatile MonotonicTime caughtUp = MonotonicTime.longAgo();
    private volatile boolean writing;
    private MonotonicTime lastWritten = MonotonicTime.now();
    private MonotonicTime opened = MonotonicTime.now();
    private MonotonicTime handedOver = MonotonicTime.longAgo();
    private Duration hold = MIN_HOLD;

    /**
     * @param preferredOther the Set's preferred node, unless that is this one
     * @param written whether any node of any city is known to write the Set
     */
    public NodePreference(Supplier<Optional<String>> preferredOther, BooleanSupplier written) {
        this.preferredOther = preferredOther;
        this.written = written;
    }

    /** Whether this node writes the Set, or could without replaying much. */
    boolean isWarm() {
        return writing || !caughtUp.isOlderThan(WARM_FOR);
    }

    /** Asked each time the writer has caught up with the log. If no node is to go first, {@link #triedToOpen} must follow. */
    public Optional<String> nodeToWaitFor() {
        caughtUp = MonotonicTime.now();
        if (written.getAsBoolean()) {
            lastWritten = MonotonicTime.now();
        }
        Optional<String> other = preferredOther.get().filter(node -> !lastWritten.isOlderThan(HEAD_START));
        writing = other.isEmpty();
        return other;
    }

    public void triedToOpen(boolean succeeded) {
        if (!succeeded) {
            writing = false;
            return;
        }
        opened = MonotonicTime.now();
        // A node that is handed the Set and fails to open it must not stop payments again and again.
        hold = handedOver.isOlderThan(CAME_BACK_WITHIN)
                ? MIN_HOLD
                : Collections.min(List.of(hold.multipliedBy(4), MAX_HOLD));
    }

    /** If it names a node, the writer must end its session. */
    public Optional<String> nodeToHandOverTo() {
        Optional<String> other = opened.isOlderThan(hold) ? preferredOther.get() : Optional.empty();
        if (other.isPresent()) {
            handedOver = MonotonicTime.now();
        }
        return other;
    }

    public void sessionEnded() {
        caughtUp = MonotonicTime.now();
        lastWritten = MonotonicTime.now();
        writing = false;
    }

    /** Any thread may call this. */
    public void writerIsStuck() {
        writing = false;
    }
}
