package dev.twinbook.finance.reconcile;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Marks a file's lines and earlier interim lines that are the same bookings, although the files write them differently. */
final class InterimPairing {
    private record Key(int day, int currency, long amount, int name) {
        static Key of(InterimLine line, int name) {
            return new Key(line.day, line.currency, line.amount, name);
        }
    }

    private record Batch(int id, List<InterimLine> parts) {}

    private InterimPairing() {}

    /**
     * @param repeats the file's lines that are known to repeat earlier ones, and so have the first claim on them
     * @param isFinal whether the file lists every booking of its days, so that amounts alone show which is which
     */
    static void pair(List<InterimLine> earlier, List<InterimLine> repeats, List<InterimLine> fresh, boolean isFinal) {
        Function<InterimLine, List<Key>> byId =
                line -> IntStream.of(line.ids).mapToObj(id -> Key.of(line, id)).toList();
        Function<InterimLine, List<Key>> byReference = line -> List.of(Key.of(line, line.reference));
        pairSingly(earlier, repeats, byId);
        pairSingly(earlier, repeats, byReference);
        pairSingly(earlier, fresh, byId);
        List<InterimLine> lines = new ArrayList<>(repeats);
        lines.addAll(fresh);
        pairBatches(batches(earlier, line -> line.batches), lines, true, isFinal);
        pairBatches(batches(lines, line -> line.batches), earlier, true, false);
        if (isFinal) {
            pairSingly(earlier, fresh, byReference);
            pairSingly(earlier, lines, line -> List.of(Key.of(line, 0)));
            pairBatches(batches(earlier, line -> line.batches), lines, false, true);
            pairBatches(batches(earlier, line -> new int[] {Long.signum(line.amount)}), lines, false, true);
        }
    }

    private static void pairSingly(
            List<InterimLine> earlier, List<InterimLine> lines, Function<InterimLine, List<Key>> keys) {
        if (lines.stream().allMatch(line -> line.paired)) {
            return;
        }
        Map<Key, List<InterimLine>> index = new HashMap<>();
        for (InterimLine line : unpaired(earlier)) {
            keys.apply(line)
                    .forEach(key -> index.computeIfAbsent(key, unused -> new ArrayList<>(1))
                            .add(line));
        }
        for (InterimLine line : unpaired(lines)) {
            for (Key key : keys.apply(line)) {
                List<InterimLine> alike = index.getOrDefault(key, List.of());
                while (!line.paired && !alike.isEmpty()) {
                    InterimLine other = alike.remove(alike.size() - 1);
                    line.paired = !other.paired;
                    other.paired = true;
                }
            }
        }
    }

    private static List<Batch> batches(List<InterimLine> lines, Function<InterimLine, int[]> ids) {
        Map<Key, Batch> batches = new LinkedHashMap<>();
        for (InterimLine line : unpaired(lines)) {
            IntStream.of(ids.apply(line))
                    .distinct()
                    .forEach(id -> batches.computeIfAbsent(
                                    new Key(line.day, line.currency, 0, id),
                                    unused -> new Batch(id, new ArrayList<>(1)))
                            .parts()
                            .add(line));
        }
        return List.copyOf(batches.values());
    }

    /**
     * @param byName whether the whole must have the batch's id, besides its sum
     * @param isFinal whether the wholes are a final statement's
     */
    private static void pairBatches(List<Batch> batches, List<InterimLine> wholes, boolean byName, boolean isFinal) {
        if (batches.isEmpty()) {
            return;
        }
        Map<Key, List<InterimLine>> index = new HashMap<>();
        for (InterimLine whole : unpaired(wholes)) {
            (byName ? whole.names(isFinal) : IntStream.of(0))
                    .forEach(name -> index.computeIfAbsent(Key.of(whole, name), unused -> new ArrayList<>(1))
                            .add(whole));
        }
        for (Batch batch : batches) {
            InterimLine first = batch.parts().get(0);
            long sum = batch.parts().stream().mapToLong(part -> part.amount).sum();
            List<InterimLine> alike =
                    index.getOrDefault(new Key(first.day, first.currency, sum, byName ? batch.id() : 0), List.of());
            boolean free = batch.parts().stream().noneMatch(part -> part.paired);
            while (free && !alike.isEmpty()) {
                InterimLine whole = alike.remove(alike.size() - 1);
                if (!whole.paired) {
                    whole.paired = true;
                    batch.parts().forEach(part -> part.paired = true);
                    free = false;
                }
            }
        }
    }

    static List<InterimLine> unpaired(List<InterimLine> lines) {
        return lines.stream().filter(line -> !line.paired).toList();
    }
}
