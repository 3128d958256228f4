package dev.twinbook.audit.restore;

import static java.util.Objects.requireNonNull;

import dev.twinbook.audit.backup.BackupException;
import dev.twinbook.ledger.control.Pause;
import dev.twinbook.ledger.control.RestoreCount;
import dev.twinbook.ledger.control.SetDirectory;
import dev.twinbook.ledger.log.Batch;
import dev.twinbook.ledger.log.Epochs;
import dev.twinbook.ledger.log.LogHead;
import dev.twinbook.ledger.log.Position;
import dev.twinbook.ledger.rules.Caller;
import dev.twinbook.ledger.rules.Names;
import dev.twinbook.replication.postgres.PostgresWitness;
import dev.twinbook.replication.protocol.WitnessRecord;
import dev.twinbook.runtime.database.Database;
import dev.twinbook.runtime.job.Progress;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Fills every city of an empty deployment from a backup, in a new generation and with outward calls paused. */
public final class Restore {
    /** One Set's log, as the restore left it. */
    public record RestoredSet(String set, long generation, long seq, String hash) {}

    /** @param newestEvent null if the books have no event */
    public record Result(long events, @Nullable Instant newestEvent, List<RestoredSet> sets) {}

    private final RestorePoint point;
    private final List<EmptyCity> cities = new ArrayList<>();
    private final @Nullable Database witness;

    /** @param databases every city's, by name */
    public Restore(RestorePoint point, Map<String, Database> databases, @Nullable Database witness) {
        if (!databases.keySet().containsAll(point.cities())) {
            throw BackupException.refused("the backup's Sets live in the cities " + point.cities()
                    + ", but the deployment has " + databases.keySet());
        }
        this.point = point;
        this.witness = witness;
        databases.forEach((name, database) -> cities.add(new EmptyCity(name, database)));
    }

    /** For a node that is about to start. */
    public static void requireFinished(Database database) {
        if (EmptyCity.stage(database).isPresent()) {
            throw BackupException.refused("a restore into this deployment has not finished; run it again");
        }
    }

    public Result run(Progress progress) {
        requireEmpty();
        Instant now = Instant.ofEpochMilli(System.currentTimeMillis());
        Map<String, WitnessRecord> records = witness == null ? Map.of() : PostgresWitness.records(witness);
        Map<String, LogHead> heads = new HashMap<>();
        point.cut().ends().forEach((set, end) -> heads.put(set, newHead(set, end, records.get(set), now)));
        Optional<Instant> newest = point.newestEvent();
        LogHead control = requireNonNull(heads.get(Names.CONTROL_SET));
        Batch pausing = pausing(control, newest, now);
        heads.put(Names.CONTROL_SET, new LogHead(pausing.end(), control.epoch(), control.generation()));

        cities.forEach(EmptyCity::markRestoring);
        records.keySet().forEach(set -> tellWitness(set, heads.get(set)));
        cities.forEach(city -> city.fill(point, heads, pausing, progress));
        cities.forEach(EmptyCity::unmark);

        List<RestoredSet> sets = point.cut().ofBooks().stream()
                .map(end -> new RestoredSet(
                        end.set(), requireNonNull(heads.get(end.set())).generation(), end.seq(), end.hash()))
                .toList();
        return new Result(point.cut().events(), newest.orElse(null), sets);
    }

    private void requireEmpty() {
        List<String> used = cities.stream()
                .filter(EmptyCity::hasData)
                .map(city -> city.name)
                .toList();
        if (!used.isEmpty()) {
            // Only a restore that was cut short at its very end leaves some cities filled and marked, and others open.
            List<EmptyCity> filled = cities.stream().filter(EmptyCity::isFilled).toList();
            boolean finishing = !filled.isEmpty() && filled.size() + used.size() == cities.size();
            if (finishing) {
                filled.forEach(EmptyCity::unmark);
            }
            throw BackupException.refused("the deployment has data in " + String.join(" and ", used)
                    + (finishing
                            ? ", from an earlier restore that is now finished"
                            : "; restore only into an empty one"));
        }
        for (EmptyCity city : cities) {
            if (city.hasRunningNodes()) {
                throw BackupException.refused("nodes are running in " + city.name + "; stop them first");
            }
        }
    }

    /**
     * Its generation and epoch are above all that the backup, the cities and the witness know. Subscribers may know a
     * later generation than any of those, from an accepted loss or another restore, so it is also at least the Unix time.
     */
    private LogHead newHead(String set, Position end, @Nullable WitnessRecord witnessRecord, Instant now) {
        List<LogHead> known = new ArrayList<>(List.of(point.logs().head(set)));
        point.logs()
                .batchAt(set, end.seq())
                .ifPresent(last -> known.add(new LogHead(end, last.epoch(), last.generation())));
        cities.forEach(city -> known.add(city.head(set)));
        if (witnessRecord != null) {
            known.add(new LogHead(end, witnessRecord.epoch(), witnessRecord.generation()));
        }
        return new LogHead(
                end,
                Epochs.after(known.stream().mapToLong(LogHead::epoch).max().orElseThrow()),
                Math.max(known.stream().mapToLong(LogHead::generation).max().orElseThrow() + 1, now.getEpochSecond()));
    }

    private Batch pausing(LogHead control, Optional<Instant> newest, Instant now) {
        String reason =
                "restored" + newest.map(time -> " to " + time).orElse("") + "; reconcile, then run 'twinbook resume'";
        return new ControlState(point.logs(), control.position())
                .next(
                        control.generation(),
                        control.epoch(),
                        Caller.system(point.sets().get(0).home()),
                        now,
                        List.of(
                                SetDirectory.listing(point.sets()),
                                point.units().asSetting(),
                                Pause.begin(now, reason),
                                RestoreCount.raise()));
    }

    /** @param head null for a Set that the backup lacks, which the witness must forget for it to be created again */
    private void tellWitness(String set, @Nullable LogHead head) {
        PostgresWitness row = new PostgresWitness(witness, set);
        if (head == null) {
            row.forget();
        } else {
            row.record(new WitnessRecord(head.generation(), head.epoch(), null));
        }
    }
}
