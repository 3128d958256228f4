package dev.twinbook.audit.check;

import dev.twinbook.audit.findings.Finding;
import dev.twinbook.audit.job.Scratch;
import dev.twinbook.audit.rebuild.StateRebuild;
import dev.twinbook.audit.replay.Replay;
import dev.twinbook.ledger.state.Checkpoint;
import dev.twinbook.ledger.state.DamagedStateException;
import dev.twinbook.ledger.state.StateComparison;
import dev.twinbook.ledger.state.StoredState;
import dev.twinbook.replication.projection.Mark;
import dev.twinbook.schemas.json.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** This node's state of one Set, as its writer last saved it. It is mended by making it anew. */
final class WriterCopy implements StateCopy {
    private static final int MOST_NAMED = 1_000;

    private final Pass pass;
    private final String set;
    private final Scratch scratch;
    private @Nullable StoredState saved;

    WriterCopy(Pass pass, String set) {
        this.pass = pass;
        this.set = set;
        scratch = pass.site.scratch();
    }

    @Override
    public String name() {
        return "writer state on " + pass.site.node();
    }

    @Override
    public void await(Marks marks, long seq) {}

    @Override
    public Optional<Mark> mark() {
        try {
            Checkpoint checkpoint = saved().checkpoint();
            return Optional.of(
                    new Mark(checkpoint.generation(), checkpoint.position().seq(), checkpoint.time()));
        } catch (DamagedStateException e) {
            mend(List.of(damage(e)));
            return Optional.empty();
        }
    }

    private StoredState saved() {
        if (saved == null) {
            pass.site.writers().of(set).copyState(scratch.resolve("state"));
            saved = new StoredState(scratch.resolve("state"));
        }
        return saved;
    }

    @Override
    public @Nullable String compare(Replay replay, Mark mark) {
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
                    if (findings.size() < MOST_NAMED) {
                        findings.add(finding(difference));
                    }
                });
                pass.progress.at("comparing the " + name() + " of " + set, ++pages * StateComparison.PAGE, 0);
            } while (cursor != null && findings.size() < MOST_NAMED);
        } catch (DamagedStateException e) {
            findings.add(damage(e));
        }
        mend(findings);
        return findings.size() < MOST_NAMED ? null : "only its first " + MOST_NAMED + " differences are named";
    }

    private Finding finding(StateComparison.Difference difference) {
        return new Finding(
                Finding.Store.STATE,
                name(),
                set,
                Finding.Kind.of(difference.found(), difference.expected()),
                difference.type().getSimpleName().toLowerCase(Locale.ROOT) + " " + difference.key(),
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

    private void mend(List<Finding> findings) {
        pass.foundTogether(findings, () -> StateRebuild.run(pass.site, set, pass.progress.urgent()));
    }

    @Override
    public void close() {
        try (scratch) {
            if (saved != null) {
                saved.close();
            }
        }
    }
}
