package dev.twinbook.finance.reconcile.match;

import static java.util.Objects.requireNonNull;

import dev.twinbook.finance.statement.OriginalAmount;
import dev.twinbook.finance.statement.StatementEntry;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A processor may settle a payment in another currency than we booked it in. Its line then counts as the customer paid. */
final class ConvertedLines {
    private record Named(String name, String currency) {}

    private final List<StatementEntry> replaced = new ArrayList<>();

    /**
     * Gives a line in its original currency for each unmatched line that names an entry in that currency. The settled
     * line is then done, and keeps only its fee.
     */
    List<MatchItem<StatementEntry>> replace(List<MatchItem<StatementEntry>> lines, Stream<Booking> entries) {
        List<MatchItem<StatementEntry>> converted = lines.stream()
                .filter(line -> !line.done && line.value.original() != null)
                .toList();
        if (converted.isEmpty()) {
            return List.of();
        }
        Set<String> names = converted.stream()
                .flatMap(line -> ByReference.names(line.value).stream())
                .map(ByReference::folded)
                .collect(Collectors.toSet());
        Map<Named, String> accounts = new HashMap<>();
        entries.forEach(entry -> Booking.NAMES.stream()
                .flatMap(name -> Stream.ofNullable(name.apply(entry)))
                .map(ByReference::folded)
                .filter(names::contains)
                .forEach(name -> accounts.putIfAbsent(new Named(name, entry.currency()), entry.account())));
        List<MatchItem<StatementEntry>> originals = new ArrayList<>();
        for (MatchItem<StatementEntry> line : converted) {
            String currency = originalOf(line.value).currency();
            line.account = ByReference.names(line.value).stream()
                    .map(name -> accounts.get(new Named(ByReference.folded(name), currency)))
                    .filter(Objects::nonNull)
                    .findFirst()
                    .orElse(null);
            if (line.account != null) {
                line.done = true;
                replaced.add(line.value);
                MatchItem<StatementEntry> original = MatchItem.of(inOriginalCurrency(line.value));
                original.former = line.former;
                original.done = original.amount == 0;
                originals.add(original);
            }
        }
        return originals;
    }

    /** The settled lines that gave way. */
    List<StatementEntry> replaced() {
        return replaced;
    }

    private static OriginalAmount originalOf(StatementEntry line) {
        return requireNonNull(line.original());
    }

    private static StatementEntry inOriginalCurrency(StatementEntry line) {
        return new StatementEntry(
                line.line(),
                line.account(),
                line.date(),
                line.time(),
                line.offset(),
                originalOf(line).amount(),
                0,
                originalOf(line).currency(),
                null,
                line.kind(),
                line.reference(),
                line.theirId(),
                line.otherIds(),
                line.batchIds(),
                line.otherReferences(),
                line.payout(),
                line.description(),
                List.of());
    }
}
