package dev.twinbook.audit.check;

import dev.twinbook.audit.findings.Finding;
import dev.twinbook.audit.rebuild.StateRebuild;
import dev.twinbook.audit.replay.Replay;
import dev.twinbook.ledger.rules.IdempotencyRecord;
import dev.twinbook.ledger.rules.Notice;
import dev.twinbook.ledger.state.DamagedStateException;
import dev.twinbook.ledger.state.IdempotencySum;
import dev.twinbook.ledger.state.StateCheckpoint;
import dev.twinbook.ledger.state.StateComparison;
import dev.twinbook.ledger.state.StoredState;
import dev.twinbook.projections.store.Checkpoint;
import dev.twinbook.runtime.DamagedLogException;
import dev.twinbook.runtime.job.TempFolder;
import dev.twinbook.schemas.json.Json;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** This node's state of one Set, as its writer last saved it. It is repaired by making it anew. */
final class WriterCopy implements StateCopy {
    private static final int MAX_NAMED = 1_000;

    private final AuditRun run;
    private final String set;
    private final TempFolder scratch;
    private @Nullable StoredState saved;

    /** The checkpoint at which sums have shown the state to be right. The replay has then taken its files. */
    private @Nullable StateCheckpoint proven;

    WriterCopy(AuditRun run, String set) {
        this.run = run;
        this.set = set;
        scratch = run.site.scratch();
    }

    @Override
    public String name() {
        return run.site.writerStateName();
    }

    @Override
    public void await(CheckpointCheck checkpoints, long seq) {}

    @Override
    public Optional<Checkpoint> checkpoint() {
        try {
            StateCheckpoint checkpoint = proven != null ? proven : saved().checkpoint();
            return Optional.of(new Checkpoint(
                    checkpoint.generation(), checkpoint.position().seq(), checkpoint.time()));
        } catch (DamagedStateException e) {
            repair(List.of(damage(e)));
            return Optional.empty();
        }
    }

    private StoredState saved() {
        if (saved == null) {
            run.site.writers().of(set).copyState(scratch.resolve("state"));
            saved = new StoredState(scratch.resolve("state"));
        }
        return saved;
    }

    /** The replay goes on from the saved state, once that is shown to be what the log gives. */
    @Override
    public void tryShortcut(Replay replay) {
        StoredState claimed = saved();
        if (!isProvenBySums(claimed, replay)) {
            replay.state().erase();
            return;
        }
        proven = claimed.checkpoint();
        saved = null;
        claimed.close();
        replay.state().replaceWith(scratch.resolve("state"));
    }

    private boolean isProvenBySums(StoredState claimed, Replay replay) {
        IdempotencySum sum = new IdempotencySum(claimed);
        Runnable report = () -> run.progress.at("reading the " + name() + " of " + set, 0, 0);
        try {
            run.all(List.of(
                    () -> replay.advanceTo(claimed.checkpoint().position().seq(), sum::apply, () -> true, run.progress),
                    () -> sum.readSaved(report)));
            return replay.state().checkpoint().equals(claimed.checkpoint())
                    && sum.provesEqualTo(replay.state(), report);
        } catch (DamagedLogException | DamagedStateException | UncheckedIOException namedByTheWholeReplay) {
            return false;
        }
    }

    @Override
    public @Nullable String compare(Replay replay, Checkpoint checkpoint) {
        if (proven != null) {
            return null;
        }
        if (!replay.position().equals(saved().checkpoint().position())) {
            return "it follows another history than the log";
        }
        replay.state().saveNow();
        List<Finding> findings = new ArrayList<>();
        try {
            String cursor = null;
            long pages = 0;
            do {
                cursor = StateComparison.comparePage(saved(), replay.state(), cursor, difference -> {
                    if (findings.size() < MAX_NAMED) {
                        findings.add(finding(difference));
                    }
                });
                run.progress.at("comparing the " + name() + " of " + set, ++pages * StateComparison.PAGE, 0);
            } while (cursor != null && findings.size() < MAX_NAMED);
        } catch (DamagedStateException e) {
            findings.add(damage(e));
        }
        repair(findings);
        return findings.size() < MAX_NAMED ? null : "only its first " + MAX_NAMED + " differences are named";
    }

    private Finding finding(StateComparison.Difference difference) {
        return new Finding(
                Finding.Store.STATE,
                name(),
                set,
                Finding.Kind.of(difference.found(), difference.expected()),
                noun(difference.type()) + " " + difference.key(),
                difference.found() == null ? null : Json.write(difference.found()),
                difference.expected() == null ? null : Json.write(difference.expected()),
                false);
    }

    private Finding damage(DamagedStateException e) {
        return new Finding(
                Finding.Store.STATE,
                name(),
                set,
                Finding.Kind.DAMAGED,
                "the folder of " + set,
                e.getMessage(),
                null,
                false);
    }

    private void repair(List<Finding> findings) {
        run.foundTogether(findings, () -> StateRebuild.run(run.site, set, run.progress.urgent()));
    }

    @Override
    public void close() {
        try (scratch) {
            if (saved != null) {
                saved.close();
            }
        }
    }

    /** Findings are stored and shown under this word, so it stays when a class is renamed. */
    private static String noun(Class<?> type) {
        if (type == IdempotencyRecord.class) {
            return "receipt";
        }
        return type == Notice.QueueLink.class ? "link" : type.getSimpleName().toLowerCase(Locale.ROOT);
    }
}
