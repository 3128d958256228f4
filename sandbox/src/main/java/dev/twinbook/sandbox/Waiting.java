package dev.twinbook.sandbox;

import java.time.Duration;
import java.util.function.BooleanSupplier;

/** Polls for things that announce themselves in no other way. */
public final class Waiting {
    private static final Duration PAUSE = Duration.ofMillis(40);

    private Waiting() {}

    /** Whether the condition came true within the limit. */
    public static boolean until(Duration limit, BooleanSupplier condition) {
        long deadline = System.nanoTime() + limit.toNanos();
        while (!condition.getAsBoolean()) {
            if (System.nanoTime() - deadline > 0) {
                return false;
            }
            try {
                Thread.sleep(PAUSE.toMillis());
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new SandboxException("interrupted", e);
            }
        }
        return true;
    }
}
