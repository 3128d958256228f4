package dev.twinbook.ledger.state;

import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A table's changes between two saves. It holds a value, a value's bytes, or {@link #REMOVED}. */
interface ChangeLayer {
    Object REMOVED = new Object();

    /** The order of UTF-8 bytes, which RocksDB keeps. */
    Comparator<String> KEY_ORDER = (a, b) -> {
        int shorter = Math.min(a.length(), b.length());
        for (int i = 0; i < shorter; i++) {
            if (a.charAt(i) != b.charAt(i)) {
                return Integer.compare(a.codePointAt(i), b.codePointAt(i));
            }
        }
        return a.length() - b.length();
    };

    static ChangeLayer empty(TableStorage<?> layout) {
        return layout.scanned() || layout.cached() > 0
                ? Mapped.empty(layout, 0)
                : new Packed(layout, new PackedChanges());
    }

    /** @param key the same name, encoded */
    @Nullable
    Object get(String name, StateKey key);

    void put(String name, Object held);

    int size();

    /** The bytes of packed changes. Values held as objects count as 0, since their events are counted already. */
    int bytes();

    SortedMap<String, Object> sorted();

    /** The saving thread may call this, once nothing more is put. */
    PackedChanges changes();

    /** An empty layer, sized for as many changes as this one has. */
    ChangeLayer next();

    /** For what is scanned, or changes again and again. */
    record Mapped(TableStorage<?> layout, Map<String, Object> map) implements ChangeLayer {
        static Mapped empty(TableStorage<?> layout, int expected) {
            return new Mapped(layout, layout.scanned() ? new TreeMap<>(KEY_ORDER) : new HashMap<>(2 * expected));
        }

        @Override
        public @Nullable Object get(String name, StateKey key) {
            return map.get(name);
        }

        @Override
        public void put(String name, Object held) {
            map.put(name, held);
        }

        @Override
        public int size() {
            return map.size();
        }

        @Override
        public int bytes() {
            return 0;
        }

        @Override
        public SortedMap<String, Object> sorted() {
            if (map instanceof SortedMap<String, Object> sorted) {
                return sorted;
            }
            SortedMap<String, Object> copy = new TreeMap<>(KEY_ORDER);
            copy.putAll(map);
            return copy;
        }

        @Override
        public PackedChanges changes() {
            PackedChanges changes = new PackedChanges();
            map.forEach((name, held) -> changes.put(layout.key(name), layout.bytesOf(held)));
            return changes;
        }

        @Override
        public ChangeLayer next() {
            return empty(layout, map.size());
        }
    }

    /** For what is seldom read again. */
    record Packed(TableStorage<?> layout, PackedChanges changes) implements ChangeLayer {
        @Override
        public @Nullable Object get(String name, StateKey key) {
            return changes.get(key, REMOVED);
        }

        @Override
        public void put(String name, Object held) {
            changes.put(layout.key(name), layout.bytesOf(held));
        }

        @Override
        public int size() {
            return changes.size();
        }

        @Override
        public int bytes() {
            return changes.bytes();
        }

        @Override
        public SortedMap<String, Object> sorted() {
            SortedMap<String, Object> copy = new TreeMap<>(KEY_ORDER);
            changes.forEach((key, value) -> copy.put(StateKey.nameIn(key), value == null ? REMOVED : value));
            return copy;
        }

        @Override
        public ChangeLayer next() {
            return new Packed(layout, changes.next());
        }
    }
}
