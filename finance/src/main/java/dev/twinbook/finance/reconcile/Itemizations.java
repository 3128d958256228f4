package dev.twinbook.finance.reconcile;

import dev.twinbook.finance.reconcile.match.Break;
import dev.twinbook.finance.statement.StatementEntry;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** A second file may list a booking again with more detail, as a camt.054 does a batch. An open break then gets that detail. */
final class Itemizations {
    private record Sum(LocalDate date, String currency, long amount) {
        static Sum of(StatementEntry line) {
            return new Sum(line.date(), line.currency(), line.amount());
        }
    }

    private record Batch(LocalDate date, String currency, String id) {}

    private final Set<Sum> wanted;
    private final Map<Sum, Set<List<StatementEntry>>> found = new HashMap<>();

    /** @param repeated the file's lines that earlier files had */
    Itemizations(List<Break> open, List<StatementEntry> repeated) {
        wanted = open.stream()
                .filter(Itemizations::lacksDetails)
                .map(each -> Sum.of(each.theirs().get(0)))
                .collect(Collectors.toSet());
        if (wanted.isEmpty()) {
            return;
        }
        Map<Batch, List<StatementEntry>> batches = new HashMap<>();
        for (StatementEntry line : repeated) {
            offer(List.of(line));
            // A notice that names no batch may still be about one.
            for (String id : line.batchIds().isEmpty() ? List.of(line.amount() > 0 ? "+" : "-") : line.batchIds()) {
                batches.computeIfAbsent(new Batch(line.date(), line.currency(), id), unused -> new ArrayList<>(1))
                        .add(line);
            }
        }
        batches.values().forEach(this::offer);
    }

    private static boolean lacksDetails(Break open) {
        return open.theirs().size() == 1 && open.theirs().get(0).details().isEmpty();
    }

    private void offer(List<StatementEntry> lines) {
        StatementEntry first = lines.get(0);
        Sum sum = new Sum(
                first.date(),
                first.currency(),
                lines.stream().mapToLong(StatementEntry::amount).sum());
        if (wanted.contains(sum)) {
            found.computeIfAbsent(sum, unused -> new HashSet<>())
                    .add(lines.stream()
                            .flatMap(line -> (line.details().isEmpty() ? List.of(line) : line.details()).stream())
                            .toList());
        }
    }

    /** The break as it is, unless exactly one set of lines tells more about it. */
    Break applyTo(Break open) {
        if (!lacksDetails(open)) {
            return open;
        }
        StatementEntry line = open.theirs().get(0);
        Set<List<StatementEntry>> ways = found.getOrDefault(Sum.of(line), Set.of());
        if (ways.size() != 1) {
            return open;
        }
        List<StatementEntry> details = ways.iterator().next();
        return details.size() == 1 && details.get(0).reference().equals(line.reference())
                ? open
                : open.withLine(PayoutLines.copy(line, line.amount(), line.fee(), line.reference(), details));
    }
}
