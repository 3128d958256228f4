package dev.twinbook.finance.reconcile;

import static java.util.Objects.requireNonNull;

import dev.twinbook.finance.reconcile.DayBalances.Day;
import dev.twinbook.finance.statement.StatementEntry;
import dev.twinbook.schemas.Sha256;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToIntFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the lines of a file that earlier files had. A line repeats an alike one unless an id, a time, a kind or the
 * balances tell them apart. Each earlier line is repeated at most once, so two alike in one file stay two.
 */
final class Repeats {
    private static final Pattern NOT_ASCII = Pattern.compile("\\P{ASCII}");

    /** A line of this file or of an earlier one, with its copy on the other side once that is found. */
    private static final class Candidate {
        final Fingerprint print;

        @Nullable
        Fingerprint copy;

        Candidate(Fingerprint print) {
            this.print = print;
        }
    }

    private final MessageDigest sha256 = Sha256.create();
    private final Map<Day, DayBalances> days;
    private final Map<Long, List<DayBalances>> earlierDays = new HashMap<>();
    private final Map<Long, List<Candidate>> earlierByKey = new HashMap<>();

    private final List<StatementEntry> fresh = new ArrayList<>();
    private final List<StatementEntry> repeated = new ArrayList<>();
    private final List<StatementEntry> assumed = new ArrayList<>();
    private final ImportedLines learnt = new ImportedLines(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());

    /** @param earlier what the imports of the same days stored, oldest first */
    Repeats(StatementSide theirs, Stream<byte[]> earlier) {
        List<StatementEntry> lines = theirs.lines();
        days = DayBalances.of(theirs, sha256);
        List<Candidate> candidates = lines.stream()
                .map(line -> new Candidate(Fingerprint.of(line, days.containsKey(Day.of(line)), sha256)))
                .toList();
        long[] keys = LongStream.concat(
                        candidates.stream().mapToLong(each -> each.print.key()),
                        lines.stream().filter(Repeats::mayHaveBeenGarbled).mapToLong(this::garbledKey))
                .sorted()
                .toArray();
        load(earlier.map(bytes -> ImportedLines.decode(bytes, key -> Arrays.binarySearch(keys, key) >= 0)));
        pairAlike(lines, candidates);
        collect(lines, candidates);
    }

    /** The lines that no earlier file had. */
    List<StatementEntry> fresh() {
        return fresh;
    }

    /** All the others. */
    List<StatementEntry> repeated() {
        return repeated;
    }

    /**
     * @param positions among the fresh lines, of those that an earlier file had in another form
     * @param remembered whether to store them all the same, so that later files are known to repeat them
     */
    void takeForRepeats(BitSet positions, boolean remembered) {
        positions.stream().forEach(position -> repeated.add(fresh.get(position)));
        removeAt(positions, fresh);
        if (!remembered) {
            removeAt(positions, learnt.added());
        }
    }

    private static <T> void removeAt(BitSet positions, List<T> list) {
        List<T> kept = IntStream.range(0, list.size())
                .filter(i -> !positions.get(i))
                .mapToObj(list::get)
                .toList();
        list.clear();
        list.addAll(kept);
    }

    /** The lines taken for repeats although nothing shows whether they are. */
    List<StatementEntry> assumed() {
        return assumed;
    }

    /** What to store of this file. */
    ImportedLines learnt() {
        return learnt;
    }

    /** Version 0.1.0 imported an MT940 reference in another code page with a '?' for each such letter. */
    private static boolean mayHaveBeenGarbled(StatementEntry line) {
        return NOT_ASCII.matcher(line.reference()).find();
    }

    private long garbledKey(StatementEntry line) {
        return Fingerprint.key(line, NOT_ASCII.matcher(line.reference()).replaceAll("?"), sha256);
    }

    private void load(Stream<ImportedLines> imports) {
        Map<Fingerprint, Integer> counts = new HashMap<>();
        imports.forEachOrdered(stored -> {
            stored.added().forEach(line -> counts.merge(line, 1, Integer::sum));
            stored.completed().forEach(line -> {
                counts.merge(line.was(), -1, Integer::sum);
                counts.merge(line.now(), 1, Integer::sum);
            });
            stored.days().forEach(day -> addTo(earlierDays, day.day(), day));
        });
        counts.forEach((line, count) -> {
            for (int i = 0; i < count; i++) {
                addTo(earlierByKey, line.key(), new Candidate(line));
            }
        });
    }

    private void pairAlike(List<StatementEntry> lines, List<Candidate> candidates) {
        Set<Day> adjoining = days.entrySet().stream()
                .filter(day -> day.getValue().adjoins(earlierOf(day.getValue())))
                .map(Map.Entry::getKey)
                .collect(Collectors.toSet());
        Map<Long, List<Candidate>> byKey = new HashMap<>();
        for (int i = 0; i < lines.size(); i++) {
            StatementEntry line = lines.get(i);
            long key = candidates.get(i).print.key();
            if (!earlierByKey.containsKey(key) && mayHaveBeenGarbled(line)) {
                key = garbledKey(line);
            }
            List<Candidate> alike = earlierByKey.get(key);
            if (alike != null) {
                if (!byKey.containsKey(key) && adjoining.contains(Day.of(line))) {
                    alike.removeIf(each -> each.print.balanced());
                }
                addTo(byKey, key, candidates.get(i));
            }
        }
        byKey.forEach((key, alike) -> pair(requireNonNull(earlierByKey.get(key)), alike, 0));
    }

    /** Pairs the lines that agree in each detail from this one on, or lack it. Those that agree go first. */
    private static void pair(List<Candidate> earlier, List<Candidate> lines, int detail) {
        if (earlier.isEmpty() || lines.isEmpty()) {
            return;
        }
        if (detail == Fingerprint.DETAILS.size()
                || (earlier.size() == 1
                        && lines.size() == 1
                        && earlier.get(0).print.equals(lines.get(0).print))) {
            pairInOrder(earlier, lines);
            return;
        }
        ToIntFunction<Fingerprint> value = Fingerprint.DETAILS.get(detail);
        Map<Integer, List<Candidate>> earlierByValue = byValue(earlier, value);
        Map<Integer, List<Candidate>> linesByValue = byValue(lines, value);
        linesByValue.forEach((shared, some) -> {
            List<Candidate> others = earlierByValue.getOrDefault(shared, List.of());
            pair(others, some, detail + 1);
            if (detail == 0 && shared != 0) {
                // One id at two times is one line, exported in two time zones.
                pairInOrder(unpaired(others), unpaired(some));
            }
        });
        pair(unpaired(earlierByValue.getOrDefault(0, List.of())), unpaired(lines), detail + 1);
        pair(unpaired(earlier), unpaired(linesByValue.getOrDefault(0, List.of())), detail + 1);
    }

    private static void pairInOrder(List<Candidate> earlier, List<Candidate> lines) {
        for (int i = 0; i < Math.min(earlier.size(), lines.size()); i++) {
            earlier.get(i).copy = lines.get(i).print;
            lines.get(i).copy = earlier.get(i).print;
        }
    }

    private void collect(List<StatementEntry> lines, List<Candidate> candidates) {
        Set<DayBalances> newDays = new LinkedHashSet<>();
        for (int i = 0; i < lines.size(); i++) {
            StatementEntry line = lines.get(i);
            Fingerprint print = candidates.get(i).print;
            Fingerprint copy = candidates.get(i).copy;
            DayBalances day = days.get(Day.of(line));
            if (day != null && (copy == null || !copy.balanced())) {
                newDays.add(day);
            }
            if (copy == null) {
                fresh.add(line);
                learnt.added().add(print);
                continue;
            }
            repeated.add(line);
            if (!copy.identifies(print) && (day == null || !day.repeats(earlierOf(day)))) {
                assumed.add(line);
            }
            // With its id known, the earlier line cannot be taken for a third file's line that has another id.
            Fingerprint completed = copy.completedBy(print);
            if (!completed.equals(copy)) {
                learnt.completed().add(new ImportedLines.Completion(copy, completed));
            }
        }
        learnt.days().addAll(newDays);
    }

    private List<DayBalances> earlierOf(DayBalances day) {
        return earlierDays.getOrDefault(day.day(), List.of());
    }

    private static Map<Integer, List<Candidate>> byValue(List<Candidate> lines, ToIntFunction<Fingerprint> value) {
        return lines.stream().collect(Collectors.groupingBy(each -> value.applyAsInt(each.print)));
    }

    private static List<Candidate> unpaired(List<Candidate> lines) {
        return lines.stream().filter(each -> each.copy == null).toList();
    }

    private static <T> void addTo(Map<Long, List<T>> lists, long key, T value) {
        lists.computeIfAbsent(key, unused -> new ArrayList<>(1)).add(value);
    }
}
