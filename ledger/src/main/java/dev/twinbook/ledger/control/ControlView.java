package dev.twinbook.ledger.control;

import dev.twinbook.ledger.log.Batch;
import dev.twinbook.ledger.log.LogHead;
import dev.twinbook.ledger.log.LogReader;
import dev.twinbook.ledger.log.Position;
import dev.twinbook.ledger.rules.Names;
import dev.twinbook.ledger.rules.PlacementVote;
import dev.twinbook.schemas.event.Event;
import dev.twinbook.schemas.event.Setting;
import dev.twinbook.schemas.json.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.stream.Stream;

/** What the whole deployment shares, from this city's copy of the control Set. Reading it never waits on anything. */
public final class ControlView {
    private final LogReader log;
    private final NavigableMap<String, Setting> settings = new ConcurrentSkipListMap<>();
    private final List<Runnable> listeners = new ArrayList<>();
    private Position position = Position.START;
    private long generation;
    private boolean changed;

    /** It is empty until the first {@link #refresh}. */
    public ControlView(LogReader log) {
        this.log = log;
    }

    /** Reads what the log has gained. */
    public synchronized void refresh() {
        LogHead head = log.head(Names.CONTROL_SET);
        long current = head.generation();
        if (current == generation && head.position().equals(position)) {
            return;
        }
        if (current != generation && !position.equals(Position.START)) {
            startOver();
        }
        generation = current;
        try {
            log.follow(Names.CONTROL_SET, position, Long.MAX_VALUE, this::apply);
        } finally {
            // Once for all batches, since a listener may read every setting.
            if (changed) {
                changed = false;
                listeners.forEach(Runnable::run);
            }
        }
    }

    private void apply(Batch batch) {
        for (Event event : log.batchReader().events(batch)) {
            // Votes grow with the number of orders, and only the writer needs them.
            if (event.setting() != null && !PlacementVote.isVote(event.setting())) {
                settings.put(event.setting().key(), event.setting());
                changed = true;
            }
        }
        position = batch.end();
    }

    /** A new generation may have taken changes back. Readers must not see the view empty meanwhile. */
    private void startOver() {
        ControlView fresh = new ControlView(log);
        fresh.refresh();
        settings.putAll(fresh.settings);
        settings.keySet().retainAll(fresh.settings.keySet());
        position = fresh.position;
        listeners.forEach(Runnable::run);
    }

    /** Runs a quick listener now, and after each refresh that has changed something. */
    public synchronized void onChange(Runnable listener) {
        listeners.add(listener);
        listener.run();
    }

    synchronized long seq() {
        return position.seq();
    }

    /** One that was never set has no value, and version 0. */
    public Setting setting(String key) {
        Setting setting = settings.get(key);
        return setting != null ? setting : new Setting(key, null, 0);
    }

    /** What one event set a key to. Unlike the other reads, this goes to the log. */
    public Optional<String> valueAt(String key, long seq) {
        return log.batchAt(Names.CONTROL_SET, seq).stream()
                .flatMap(batch -> log.batchReader().events(batch).stream())
                .filter(event -> event.seq() == seq)
                .flatMap(event -> Stream.ofNullable(event.setting()))
                .filter(setting -> setting.key().equals(key))
                .flatMap(setting -> Stream.ofNullable(setting.value()))
                .findFirst();
    }

    /** A value that is stored as JSON. */
    public <T> Optional<T> get(String key, Class<T> type) {
        return Optional.ofNullable(setting(key).value()).map(json -> Json.read(json, type));
    }

    /** The values whose keys start with a prefix, in key order. */
    public <T> List<T> list(String prefix, Class<T> type) {
        return settings.tailMap(prefix).values().stream()
                .takeWhile(setting -> setting.key().startsWith(prefix))
                .flatMap(setting -> Stream.ofNullable(setting.value()))
                .map(json -> Json.read(json, type))
                .toList();
    }
}
