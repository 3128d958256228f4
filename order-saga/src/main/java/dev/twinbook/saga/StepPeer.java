package dev.twinbook.saga;

import dev.twinbook.ledger.rules.Command;
import dev.twinbook.runtime.time.ExponentialBackoff;
import dev.twinbook.saga.calls.CallLimiter;
import dev.twinbook.schemas.event.Step;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** The other side of some steps: another Set, or a bank. No call blocks. */
public interface StepPeer {
    /**
     * The limits on the load that one Set puts on a peer.
     *
     * @param batch the most steps in one saga
     * @param sagas the most sagas at a time
     * @param inMemory the most steps in each queue; any more wait in the writer's state
     */
    record CallLimits(int batch, int sagas, int inMemory, ExponentialBackoff pauses) {}

    CallLimits pace();

    /** Bounds the asks under way. A Set gets it once, and may share it with other Sets. */
    default CallLimiter limiter() {
        return CallLimiter.fixed(pace().sagas());
    }

    /** False while asking would be in vain. */
    boolean isReachable();

    /**
     * Asks for steps to be done, or what became of them.
     *
     * @param tries 0 only if the peer cannot have heard of them
     * @return a command that books each outcome that is now known; the other steps are asked about again
     */
    CompletableFuture<List<Command>> ask(List<Step> steps, int tries);
}
