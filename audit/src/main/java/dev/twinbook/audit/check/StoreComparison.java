package dev.twinbook.audit.check;

import dev.twinbook.audit.findings.Finding;
import dev.twinbook.audit.findings.OpenFindings;
import dev.twinbook.audit.replay.Replay;
import dev.twinbook.ledger.control.SetDirectory;
import dev.twinbook.ledger.log.LogReader;
import dev.twinbook.ledger.log.Position;
import dev.twinbook.ledger.rules.Names;
import dev.twinbook.projections.past.EntityType;
import dev.twinbook.projections.store.Checkpoint;
import dev.twinbook.runtime.UnavailableException;
import dev.twinbook.runtime.job.Progress;
import dev.twinbook.schemas.event.Event;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Compares one {@link StoreView} with a replay, while the store is being written. A value that differs from the
 * replay's is only a suspect until the log has been read on to the checkpoint at which that value was seen.
 */
final class StoreComparison<T> {
    private static final int MAX_SUSPECTS = 100_000;
    private static final int REPORTED_TOGETHER = 1_000;

    private final AuditRun run;
    private final String copy;
    private final StoreView<T> view;
    private final EntityType<T> entityType;
    private final Replay replay;
    private final Checkpoint floor;
    private final Map<String, StoreView.Difference<T>> suspects = new LinkedHashMap<>();

    /** The subjects of earlier findings, less those whose values cannot be judged this time. */
    private final Set<String> rechecked;

    private long seen;
    private long passedOver;

    /** @param start where the copy stood, at or after the replay */
    StoreComparison(AuditRun run, String copy, StoreView<T> view, Replay replay, Checkpoint start) {
        this.run = run;
        this.copy = copy;
        this.view = view;
        this.replay = replay;
        entityType = view.entityType();
        floor = new Checkpoint(start.generation(), replay.position().seq(), start.time());
        rechecked = run.earlier.all().stream()
                .filter(this::isOfThisCopy)
                .map(OpenFindings.Open::subject)
                .filter(subject -> subject.startsWith(subjectOf(entityType, "")))
                .collect(Collectors.toCollection(HashSet::new));
    }

    /** @return how many values could not be judged, as the copy was too far ahead of the replay or fell behind it */
    long run() {
        replay.snapshots().forEachPage(entityType, snapshots -> {
            examine(snapshots.stream().map(entityType.name()).toList(), snapshots);
            seen += snapshots.size();
            run.progress.at("comparing each " + entityType.noun() + " of " + replay.set() + " in " + copy, seen, 0);
        });
        AtomicLong listed = new AtomicLong();
        view.names(names -> {
            List<String> unknown = names.stream()
                    .filter(name -> isOurs(name) && !replay.snapshots().has(entityType, name))
                    .toList();
            if (!unknown.isEmpty()) {
                examine(unknown, Collections.<@Nullable T>nCopies(unknown.size(), null));
            }
            run.progress.at(
                    "looking for extra " + entityType.noun() + "s of " + replay.set() + " in " + copy,
                    listed.addAndGet(names.size()),
                    0);
        });
        settle();
        run.earlier.close(finding -> isOfThisCopy(finding) && rechecked.contains(finding.subject()));
        return passedOver;
    }

    /** As a finding names it. */
    static String subjectOf(EntityType<?> entityType, String name) {
        return entityType.noun() + " " + name;
    }

    private boolean isOfThisCopy(OpenFindings.Open finding) {
        return finding.copy().equals(copy) && finding.set().equals(replay.set());
    }

    private void passOver(String name) {
        passedOver++;
        rechecked.remove(subjectOf(entityType, name));
    }

    /** A name of an unknown Set is checked with the first Set's names. */
    private boolean isOurs(String name) {
        if (Names.isIn(name, replay.set())) {
            return true;
        }
        String set = Names.setOf(name);
        SetDirectory sets = run.site.sets();
        return replay.set().equals(sets.first()) && !(name.contains("@") && (sets.has(set) || isNew(set)));
    }

    /** This node may not have heard of the Set yet. */
    private boolean isNew(String set) {
        return !set.equals(Names.CONTROL_SET)
                && set.indexOf('\0') < 0
                && run.site.books().headSeq(set) > 0;
    }

    private void examine(List<String> names, List<? extends @Nullable T> snapshots) {
        StoreView.Reading reading = view.read(names);
        if (!CheckpointCheck.hasPassed(reading.checkpoint(), floor)) {
            names.forEach(this::passOver);
            return;
        }
        Checkpoint checkpoint = reading.checkpoint().orElseThrow();
        boolean farAhead = checkpoint.seq() - floor.seq() > run.options.lookAhead();
        boolean evicted = reading.values().stream().anyMatch(Objects::isNull) && view.evicts();
        for (int i = 0; i < names.size(); i++) {
            Object found = reading.values().get(i);
            if (found == null
                    && (evicted || isLeftOut(snapshots.get(i)) || view.mayHaveExpired(names.get(i), floor.seq()))) {
                continue;
            }
            Object expected = stored(snapshots.get(i));
            if (Objects.equals(found, expected)) {
                continue;
            }
            if (farAhead
                    && (found == null ? view.dropsFinished() : expected == null || view.mayFollow(found, expected))) {
                passOver(names.get(i));
            } else {
                suspects.put(
                        names.get(i), new StoreView.Difference<>(names.get(i), checkpoint, found, snapshots.get(i)));
            }
        }
        if (suspects.size() >= MAX_SUSPECTS) {
            settle();
        }
    }

    private boolean isLeftOut(@Nullable T snapshot) {
        return snapshot == null || !view.keeps(snapshot);
    }

    private void settle() {
        if (suspects.isEmpty()) {
            return;
        }
        readAhead();
        List<StoreView.Difference<T>> differences = suspects.values().stream()
                .filter(suspect -> !Objects.equals(suspect.found(), stored(suspect.right())))
                .filter(suspect -> suspect.found() != null || !isLeftOut(suspect.right()))
                .toList();
        suspects.clear();
        for (int from = 0; from < differences.size(); from += REPORTED_TOGETHER) {
            List<StoreView.Difference<T>> some =
                    differences.subList(from, Math.min(differences.size(), from + REPORTED_TOGETHER));
            run.found(some.stream().map(this::finding).toList(), () -> view.repair(some));
            run.progress.at("reporting on " + copy, from + some.size(), differences.size());
        }
    }

    private void readAhead() {
        LogReader log = run.site.log();
        long until = suspects.values().stream()
                .mapToLong(suspect -> suspect.at().seq())
                .max()
                .orElseThrow();
        // A copy that is too far ahead of the replay yields only those suspects that are surely wrong.
        Progress progress = until - floor.seq() > run.options.lookAhead() ? run.progress.urgent() : run.progress;
        Position reached = log.follow(replay.set(), replay.position(), until, batch -> {
            for (Event event : log.batchReader().events(batch)) {
                for (T snapshot : entityType.snapshots().apply(event)) {
                    suspects.computeIfPresent(
                            entityType.name().apply(snapshot),
                            (name, suspect) -> event.seq() > suspect.at().seq()
                                    ? suspect
                                    : new StoreView.Difference<>(name, suspect.at(), suspect.found(), snapshot));
                }
            }
            progress.at(
                    "reading the latest events of " + replay.set(), batch.lastSeq() - floor.seq(), until - floor.seq());
        });
        if (reached.seq() < until || !log.holds(replay.set(), reached)) {
            throw new UnavailableException("the log of " + replay.set() + " went back during the audit");
        }
    }

    private Finding finding(StoreView.Difference<T> difference) {
        Object found = difference.found();
        Object expected = stored(difference.right());
        boolean older = found != null
                && expected != null
                && view.version(found) > 0
                && view.version(found) < view.version(expected);
        return new Finding(
                view.store(),
                copy,
                replay.set(),
                older ? Finding.Kind.STALE : Finding.Kind.of(found, expected),
                subjectOf(entityType, difference.name()),
                found == null ? null : view.show(found),
                expected == null ? null : view.show(expected),
                false);
    }

    private @Nullable Object stored(@Nullable T snapshot) {
        return snapshot == null ? null : view.stored(snapshot);
    }
}
