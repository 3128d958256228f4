package dev.twinbook.projections.redis;

import dev.twinbook.schemas.event.Order;
import dev.twinbook.schemas.event.OrderState;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Which accounts and orders leave Redis. A finished order leaves at once, since a time to live would let a burst of
 * orders fill the server.
 *
 * @param idleTimeout for how long an account or order stays at least after its last change; null if nothing leaves
 */
public record CacheRetention(@Nullable Duration idleTimeout) {
    public static final CacheRetention DEFAULT = new CacheRetention(Duration.ofDays(7));
    public static final CacheRetention KEEP_ALL = new CacheRetention(null);

    /** Whether Redis holds a snapshot that is not idle. */
    public boolean keeps(Object snapshot) {
        return idleTimeout == null || !(snapshot instanceof Order order && isFinished(order));
    }

    /** A finished order can still be refunded, and is kept while that waits for a bank. */
    private static boolean isFinished(Order order) {
        return order.step() == null && (order.state().wasReleased() || order.state() == OrderState.CANCELLED);
    }

    boolean isIdle(Instant lastChange) {
        return idleTimeout != null && lastChange.plus(idleTimeout).isBefore(Instant.now());
    }

    /** It says so a tenth early, since the writer's clock and the projection's may differ from this node's. */
    public boolean mayBeIdle(Instant lastChange) {
        return idleTimeout != null && isIdle(lastChange.minus(idleTimeout.dividedBy(10)));
    }
}
