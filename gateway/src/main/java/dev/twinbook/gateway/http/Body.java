package dev.twinbook.gateway.http;

import dev.twinbook.schemas.command.CommandLimits;
import io.vertx.core.buffer.Buffer;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** A request's body as it arrives. Its memory is taken from the port's allowance until {@link #release}. */
final class Body {
    static final int MAX_BYTES = CommandLimits.JSON_BYTES;
    static final long MAX_BYTES_IN_FLIGHT = 128 << 20;

    // Uploads cannot take this much of the allowance from small requests.
    private static final long KEPT_FOR_SMALL_BODIES = 16 << 20;
    // A declared length is trusted only this far, so that a stalled upload holds little.
    private static final int FIRST_BYTES = 256 << 10;
    // Once parsed, a JSON field takes about this much, however short it is.
    private static final int BYTES_A_FIELD = 100;
    // The cap lets the largest body fit the allowance when no other is waiting.
    private static final long MAX_FIELD_BYTES = 80 << 20;
    private static final byte[] EMPTY = {};

    private final AtomicLong inFlight;
    private final int expected;
    private byte[] bytes = EMPTY;
    private int length;
    private long forFields;
    private boolean released;

    /** @param declaredLength null when it comes in chunks */
    Body(@Nullable String declaredLength, AtomicLong inFlight) {
        this.inFlight = inFlight;
        this.expected = declaredLength == null ? 0 : withinLimit(Long.parseLong(declaredLength));
    }

    private static int withinLimit(long length) {
        if (length > MAX_BYTES) {
            throw new Problem(413, "a body may be at most " + MAX_BYTES + " bytes");
        }
        return (int) length;
    }

    void add(Buffer chunk) {
        int needed = withinLimit((long) length + chunk.length());
        if (needed > bytes.length) {
            int roomy = Math.max(2 * bytes.length, Math.min(expected, FIRST_BYTES));
            int capacity = Math.max(needed, Math.min(roomy, expected == 0 ? MAX_BYTES : expected));
            take(capacity - bytes.length);
            bytes = Arrays.copyOf(bytes, capacity);
        }
        chunk.getBytes(bytes, length);
        length = needed;
    }

    /** May be called off the event loop, also after the request has ended. */
    synchronized void chargeFields(int fields) {
        long more = released ? 0 : Math.min((long) fields * BYTES_A_FIELD, MAX_FIELD_BYTES - forFields);
        take(more);
        forFields += more;
    }

    private void take(long more) {
        boolean small = bytes.length + forFields + more <= FIRST_BYTES;
        long allowance = MAX_BYTES_IN_FLIGHT - (small ? 0 : KEPT_FOR_SMALL_BODIES);
        if (inFlight.addAndGet(more) > allowance) {
            inFlight.addAndGet(-more);
            throw new Problem(429, "too many bytes of requests are waiting; send it again");
        }
    }

    byte[] whole() {
        return length == bytes.length ? bytes : Arrays.copyOf(bytes, length);
    }

    synchronized void release() {
        released = true;
        inFlight.addAndGet(-bytes.length - forFields);
        forFields = 0;
        bytes = EMPTY;
        length = 0;
    }
}
