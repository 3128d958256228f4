package dev.twinbook.ledger.control;

import static java.util.Objects.requireNonNull;

import dev.twinbook.ledger.command.KnownSets;
import dev.twinbook.ledger.rules.Caller;
import dev.twinbook.ledger.rules.Names;
import dev.twinbook.ledger.rules.PutSetting;
import dev.twinbook.schemas.event.Setting;
import dev.twinbook.schemas.json.Json;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The deployment's Sets, in the order of their creation. That order gives the first Set and each one's partition. */
public final class SetDirectory implements KnownSets {
    private record Stored(List<SetSpec> sets) {}

    private record Snapshot(long version, List<SetSpec> sets, Map<String, Integer> partitions) {}

    public static final String KEY = "sets";

    private final ControlView view;
    private volatile Snapshot snapshot = new Snapshot(0, List.of(), Map.of());
    private volatile boolean complete = true;

    public SetDirectory(ControlView view) {
        this.view = view;
        view.onChange(this::reload);
    }

    private void reload() {
        long version = view.setting(KEY).version();
        if (version != snapshot.version() && version != 0) {
            List<SetSpec> sets = view.get(KEY, Stored.class).map(Stored::sets).orElse(List.of());
            Map<String, Integer> partitions = new HashMap<>();
            sets.forEach(set -> partitions.put(set.name(), partitions.size()));
            snapshot = new Snapshot(version, sets, partitions);
        }
    }

    /** Adds those that are new, and backups for those that have none. A stored Set is never renamed, reordered or removed. */
    public void add(ControlWriter writer, Caller caller, List<SetSpec> wanted) {
        writer.update(caller, KEY, Stored.class, stored -> {
            Map<String, SetSpec> sets = new LinkedHashMap<>();
            stored.ifPresent(list -> list.sets().forEach(set -> sets.put(set.name(), set)));
            wanted.forEach(set -> sets.merge(set.name(), set, SetSpec::backedAs));
            return Optional.of(new Stored(List.copyOf(sets.values())));
        });
    }

    /** The Sets in the setting named {@link #KEY}. */
    public static List<SetSpec> listedIn(@Nullable Setting setting) {
        return setting == null || setting.value() == null
                ? List.of()
                : Json.read(setting.value(), Stored.class).sets();
    }

    /** For a restore, the only time when nobody writes a Set, so that its cities can change. */
    public static PutSetting listing(List<SetSpec> sets) {
        return new PutSetting(KEY, Json.write(new Stored(sets)), null);
    }

    /** Whether {@link #add} would change nothing. */
    public boolean covers(List<SetSpec> wanted) {
        return wanted.stream()
                .allMatch(set -> find(set.name())
                        .filter(stored -> stored.backedAs(set).equals(stored))
                        .isPresent());
    }

    /** The control Set lives where the first Set does, and is never async. */
    public Optional<SetSpec> find(String set) {
        return set.equals(Names.CONTROL_SET)
                ? all().stream().findFirst().map(SetSpec::forControl)
                : all().stream().filter(spec -> spec.name().equals(set)).findFirst();
    }

    /** Without the control Set. */
    public List<SetSpec> all() {
        return snapshot.sets();
    }

    /** Its partition of the events topic, which is its place in {@link #all}. */
    public int partitionOf(String set) {
        return requireNonNull(snapshot.partitions().get(set), set);
    }

    /** @param writtenSeq how far the control Set's writer has come; empty while this city knows of no writer */
    public void compareWithWriter(Optional<Long> writtenSeq) {
        complete = writtenSeq.filter(seq -> view.seq() >= seq).isPresent();
    }

    @Override
    public boolean isComplete() {
        return complete;
    }

    @Override
    public String first() {
        return snapshot.sets().get(0).name();
    }

    @Override
    public boolean has(String set) {
        return snapshot.partitions().containsKey(set);
    }
}
