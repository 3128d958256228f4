package dev.twinbook.audit.check;

import dev.twinbook.audit.findings.Finding;
import dev.twinbook.audit.job.Progress;
import dev.twinbook.audit.replay.Family;
import dev.twinbook.audit.replay.Replay;
import dev.twinbook.ledger.UnavailableException;
import dev.twinbook.ledger.control.SetDirectory;
import dev.twinbook.ledger.log.LogReader;
import dev.twinbook.ledger.log.Position;
import dev.twinbook.ledger.rules.Names;
import dev.twinbook.replication.projection.Mark;
import dev.twinbook.schemas.event.Event;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Compares one shelf with a replay, while the shelf moves on. A value that differs from the replay's is only a suspect
 * until the log has been read on to the mark at which that value was seen.
 */
final class Sweep<T> {
    private static final int MOST_SUSPECTS = 100_000;
    private static final int REPORTED_TOGETHER = 1_000;

    private final Pass pass;
    private final String copy;
    private final Shelf<T> shelf;
    private final Family<T> family;
    private final Replay replay;
    private final Mark floor;
    private final Map<String, Shelf.Difference<T>> suspects = new LinkedHashMap<>();
    private long seen;
    private long passedOver;

    /** @param start where the copy stood, at or after the replay */
    Sweep(Pass pass, String copy, Shelf<T> shelf, Replay replay, Mark start) {
        this.pass = pass;
        this.copy = copy;
        this.shelf = shelf;
        this.replay = replay;
        family = shelf.family();
        floor = new Mark(start.generation(), replay.position().seq(), start.time());
    }

    /** @return how many values could not be judged, as the copy was too far ahead of the replay or fell behind it */
    long run() {
        family.pages(replay.state()).forEach(images -> {
            examine(images.stream().map(family.name()).toList(), images);
            seen += images.size();
            pass.progress.at("comparing each " + family.word() + " of " + replay.set() + " in " + copy, seen, 0);
        });
        AtomicLong listed = new AtomicLong();
        shelf.names(names -> {
            List<String> unknown = names.stream()
                    .filter(name -> isOurs(name) && replay.state().get(family.table(), name) == null)
                    .toList();
            if (!unknown.isEmpty()) {
                examine(unknown, Collections.<@Nullable T>nCopies(unknown.size(), null));
            }
            pass.progress.at(
                    "looking for extra " + family.word() + "s of " + replay.set() + " in " + copy,
                    listed.addAndGet(names.size()),
                    0);
        });
        settle();
        return passedOver;
    }

    /** A name in no Set at all is counted to the first. */
    private boolean isOurs(String name) {
        if (Names.isIn(name, replay.set())) {
            return true;
        }
        String set = Names.setOf(name);
        SetDirectory sets = pass.site.sets();
        return replay.set().equals(sets.first()) && !(name.contains("@") && (sets.has(set) || isNew(set)));
    }

    /** This node may not have heard of it yet. */
    private boolean isNew(String set) {
        return !set.equals(Names.CONTROL_SET) && set.indexOf('\0') < 0 && pass.site.headSeq(set) > 0;
    }

    private void examine(List<String> names, List<? extends @Nullable T> images) {
        Shelf.Reading reading = shelf.read(names);
        if (!Marks.hasPassed(reading.mark(), floor)) {
            passedOver += names.size();
            return;
        }
        Mark mark = reading.mark().orElseThrow();
        boolean farAhead = mark.seq() - floor.seq() > pass.manner.lookAhead();
        boolean evicted = reading.values().stream().anyMatch(Objects::isNull) && shelf.evicts();
        for (int i = 0; i < names.size(); i++) {
            Object found = reading.values().get(i);
            if (found == null && evicted) {
                continue;
            }
            Object expected = stored(images.get(i));
            if (Objects.equals(found, expected)) {
                continue;
            }
            if (farAhead && found != null && (expected == null || shelf.version(found) > shelf.version(expected))) {
                passedOver++;
            } else {
                suspects.put(names.get(i), new Shelf.Difference<>(names.get(i), mark, found, images.get(i)));
            }
        }
        if (suspects.size() >= MOST_SUSPECTS) {
            settle();
        }
    }

    private void settle() {
        if (suspects.isEmpty()) {
            return;
        }
        readAhead();
        List<Shelf.Difference<T>> differences = suspects.values().stream()
                .filter(suspect -> !Objects.equals(suspect.found(), stored(suspect.right())))
                .toList();
        suspects.clear();
        for (int from = 0; from < differences.size(); from += REPORTED_TOGETHER) {
            List<Shelf.Difference<T>> some =
                    differences.subList(from, Math.min(differences.size(), from + REPORTED_TOGETHER));
            pass.found(some.stream().map(this::finding).toList(), () -> shelf.mend(some));
            pass.progress.at("reporting on " + copy, from + some.size(), differences.size());
        }
    }

    private void readAhead() {
        LogReader log = pass.site.log();
        long until = suspects.values().stream()
                .mapToLong(suspect -> suspect.at().seq())
                .max()
                .orElseThrow();
        // From so far ahead come only suspects that are surely wrong.
        Progress progress = until - floor.seq() > pass.manner.lookAhead() ? pass.progress.urgent() : pass.progress;
        Position reached = log.follow(replay.set(), replay.position(), until, batch -> {
            for (Event event : log.batchReader().events(batch)) {
                for (T image : family.images().apply(event)) {
                    suspects.computeIfPresent(
                            family.name().apply(image),
                            (name, suspect) -> event.seq() > suspect.at().seq()
                                    ? suspect
                                    : new Shelf.Difference<>(name, suspect.at(), suspect.found(), image));
                }
            }
            progress.at(
                    "reading the latest events of " + replay.set(), batch.lastSeq() - floor.seq(), until - floor.seq());
        });
        if (reached.seq() < until || !log.holds(replay.set(), reached)) {
            throw new UnavailableException("the log of " + replay.set() + " went back during the audit");
        }
    }

    private Finding finding(Shelf.Difference<T> difference) {
        Object found = difference.found();
        Object expected = stored(difference.right());
        boolean older = found != null
                && expected != null
                && shelf.version(found) > 0
                && shelf.version(found) < shelf.version(expected);
        return new Finding(
                shelf.store(),
                copy,
                replay.set(),
                older ? Finding.Kind.STALE : Finding.Kind.of(found, expected),
                family.word() + " " + difference.name(),
                found == null ? null : shelf.show(found),
                expected == null ? null : shelf.show(expected),
                false);
    }

    private @Nullable Object stored(@Nullable T image) {
        return image == null ? null : shelf.stored(image);
    }
}
