package dev.twinbook.saga;

import java.util.function.BooleanSupplier;
import java.util.function.ToLongFunction;

/**
 * What may hold a step back. Both are polled, so they must be cheap.
 *
 * @param safeSeq for a Set, the last event that no failover can take back; a later one is neither sent nor believed
 * @param outwardPaused whether nothing outside the deployment may be called, as after a restore
 */
public record StepGates(ToLongFunction<String> safeSeq, BooleanSupplier outwardPaused) {
    public static final StepGates OPEN = new StepGates(set -> Long.MAX_VALUE, () -> false);
}
