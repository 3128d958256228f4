package dev.twinbook.audit.restore;

import dev.twinbook.audit.backup.BackedUpLogs;
import dev.twinbook.audit.backup.BackupException;
import dev.twinbook.audit.backup.BooksProfile;
import dev.twinbook.ledger.control.SetDirectory;
import dev.twinbook.ledger.control.SetSpec;
import dev.twinbook.ledger.control.Units;
import dev.twinbook.ledger.log.Batch;
import dev.twinbook.ledger.log.LogReader;
import dev.twinbook.ledger.log.Position;
import dev.twinbook.ledger.rules.Names;
import dev.twinbook.ledger.rules.StateTable;
import dev.twinbook.projections.cut.Cut;
import dev.twinbook.projections.cut.Cuts;
import dev.twinbook.runtime.job.Progress;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The part of a backup that is brought back.
 *
 * @param cut consistent across Sets, with an end for each of them and for the control Set
 * @param sets in the order of their creation
 */
public record RestorePoint(BackedUpLogs logs, Cut cut, List<SetSpec> sets) {

    /** @param until null for all that the backup has */
    public static RestorePoint in(BackedUpLogs logs, @Nullable Instant until, Progress progress) {
        Cut cut = until == null ? logs.manifest().cut() : cutAt(logs, until, progress);
        List<String> used = cut.ofBooks().stream()
                .filter(end -> end.seq() > 0)
                .map(Cut.End::set)
                .toList();
        Position control = cut.end(Names.CONTROL_SET);
        List<SetSpec> sets = setsAt(logs, control);
        // The control Set's clock, or its copy, may have been behind that of a new Set.
        while (!sets.stream().map(SetSpec::name).toList().containsAll(used)) {
            control = logs.batchAt(Names.CONTROL_SET, control.seq() + 1)
                    .orElseThrow(() -> BackupException.refused("the backup's control Set does not list all of " + used))
                    .end();
            sets = setsAt(logs, control);
        }
        if (sets.isEmpty()) {
            throw BackupException.refused("the deployment had no Set yet at "
                    + Objects.requireNonNullElse(until, logs.manifest().takenAt()));
        }
        SortedMap<String, Position> ends = new TreeMap<>(Map.of(Names.CONTROL_SET, control));
        sets.forEach(set -> ends.put(set.name(), cut.end(set.name())));
        return new RestorePoint(logs, new Cut(ends), sets);
    }

    private static Cut cutAt(BackedUpLogs logs, Instant until, Progress progress) {
        SortedMap<String, Position> bounds = new TreeMap<>();
        logs.manifest().sets().keySet().forEach(set -> bounds.put(set, logs.endAt(set, until)));
        return new Cuts(logs, logs.manifest()::cut, false).within(new Cut(bounds), progress);
    }

    private static List<SetSpec> setsAt(LogReader logs, Position end) {
        return SetDirectory.listedIn(new ControlState(logs, end).get(StateTable.SETTINGS, SetDirectory.KEY));
    }

    /** The units at the backup's end, which cover every earlier point. Version 0.1.0 kept them only in the manifest. */
    public Units units() {
        BooksProfile profile = logs.manifest().profile();
        ControlState control = new ControlState(logs, logs.manifest().cut().end(Names.CONTROL_SET));
        return Units.in(control.get(StateTable.SETTINGS, Units.KEY))
                .orElseGet(() -> Units.declared(profile.zone(), profile.assets()));
    }

    /** The same books with every Set at home in one city, and no backup city. */
    public RestorePoint gatheredIn(String city) {
        return new RestorePoint(
                logs,
                cut,
                sets.stream()
                        .map(set -> new SetSpec(set.name(), city, null, false))
                        .toList());
    }

    /** The cities that write a Set, or may take it over. */
    public List<String> cities() {
        return sets.stream()
                .flatMap(set -> Stream.concat(Stream.of(set.home()), Stream.ofNullable(set.backup())))
                .distinct()
                .toList();
    }

    /** With the control Set. */
    List<SetSpec> allSets() {
        return Stream.concat(sets.stream(), Stream.of(sets.get(0).forControl())).toList();
    }

    /** When the last event of the books was written; empty if they have none. */
    public Optional<Instant> newestEvent() {
        return cut.ofBooks().stream()
                .flatMap(end -> logs.batchAt(end.set(), end.seq()).stream())
                .map(Batch::time)
                .max(Comparator.naturalOrder());
    }
}
