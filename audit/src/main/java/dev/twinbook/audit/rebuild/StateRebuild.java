package dev.twinbook.audit.rebuild;

import dev.twinbook.audit.replay.Replay;
import dev.twinbook.audit.site.AuditSite;
import dev.twinbook.ledger.rules.Fold;
import dev.twinbook.runtime.UnavailableException;
import dev.twinbook.runtime.job.Progress;
import dev.twinbook.runtime.job.TempFolder;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.LongSupplier;

/** Makes a writer's state anew beside the one in use, and swaps them when it has nearly caught up. */
public final class StateRebuild {
    /** The states are swapped when the new one lacks so few events that commands hardly wait for their replay. */
    private static final long NEAR = 10_000;

    private static final int MAX_CHASES = 20;
    private static final Duration TIMEOUT = Duration.ofMinutes(5);

    private StateRebuild() {}

    public static void run(AuditSite site, String set, Progress progress) {
        LongSupplier head = () -> site.books().headSeq(set);
        try (TempFolder scratch = site.scratch()) {
            Path folder = scratch.resolve("state");
            try (Replay replay = new Replay(set, site.log(), folder, Fold::apply)) {
                int chases = 0;
                do {
                    replay.advanceTo(head.getAsLong(), () -> true, progress);
                } while (head.getAsLong() - replay.position().seq() > NEAR && ++chases < MAX_CHASES);
            }
            site.writers().of(set).replaceState(folder).get(TIMEOUT.toSeconds(), TimeUnit.SECONDS);
        } catch (ExecutionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
        } catch (TimeoutException e) {
            throw new UnavailableException("the writer of " + set + " did not take its new state", e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("the node is stopping");
        }
    }
}
