package dev.twinbook.finance.reconcile;

import static java.util.Objects.requireNonNullElse;

import dev.twinbook.finance.reconcile.source.EntryPosition;
import dev.twinbook.finance.reconcile.source.ReconciliationSource;
import dev.twinbook.finance.reconcile.source.StatementPayouts;
import dev.twinbook.finance.reconcile.source.Subject;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One account a currency, and a log, in memory: for testing the rules at any date. */
final class MemorySource implements ReconciliationSource {
    private final Map<String, List<Posted>> byCurrency = new TreeMap<>();
    private final List<String> parts = new ArrayList<>();
    private @Nullable Head head;
    private long version;

    /** @param time such as {@code 2026-03-02T10:00:00} */
    MemorySource book(String time, long amount, @Nullable String reference) {
        return book(time, amount, reference, "USD");
    }

    MemorySource book(String time, long amount, @Nullable String reference, String currency) {
        version++;
        List<Posted> entries = byCurrency.computeIfAbsent(currency, unused -> new ArrayList<>());
        entries.add(new Posted(
                version,
                Instant.parse(time + "Z").toEpochMilli(),
                amount,
                reference,
                "command-" + version,
                null,
                null,
                null));
        entries.sort(Comparator.comparing(MemorySource::position));
        return this;
    }

    private static EntryPosition position(Posted entry) {
        return new EntryPosition(Instant.ofEpochMilli(entry.epochMillis()), entry.version());
    }

    @Override
    public Opened open() {
        return new Opened(
                new Subject(null, "till@local"),
                head,
                ZoneOffset.UTC,
                Map.of(),
                List.of("USD"),
                "test",
                null,
                Instant.now());
    }

    @Override
    public List<Head> overlapping() {
        return List.of();
    }

    @Override
    public List<Span> spans(Between times) {
        return byCurrency.keySet().stream()
                .map(currency -> new Span(
                        currency,
                        currency,
                        before(currency, times.start())
                                .mapToLong(Posted::amount)
                                .sum(),
                        before(currency, times.end()).mapToLong(Posted::amount).sum(),
                        before(currency, times.end())
                                .map(MemorySource::position)
                                .reduce(EntryPosition.before(times.start()), EntryPosition::orLater),
                        0,
                        0))
                .toList();
    }

    private Stream<Posted> before(String account, Instant time) {
        return byCurrency.getOrDefault(account, List.of()).stream()
                .filter(entry -> entry.epochMillis() < time.toEpochMilli());
    }

    @Override
    public List<Posted> entries(Range range) {
        return byCurrency.getOrDefault(range.account(), List.of()).stream()
                .filter(entry -> position(entry).compareTo(range.after()) > 0
                        && position(entry).compareTo(range.until()) <= 0)
                .filter(entry -> range.names() == null
                        || range.names().contains(requireNonNullElse(entry.reference(), entry.command())))
                .limit(PAGE_ROWS)
                .toList();
    }

    @Override
    public boolean paysByFile() {
        return false;
    }

    @Override
    public List<StatementPayouts.Found> bookPayouts(StatementPayouts.Request request) {
        throw new UnsupportedOperationException();
    }

    @Override
    public long store(String part) {
        parts.add(part);
        return parts.size() - 1L;
    }

    @Override
    public String part(long seq) {
        return parts.get((int) seq);
    }

    @Override
    public boolean commit(Commit commit) {
        head = commit.head();
        return true;
    }

    long revision() {
        return head == null ? 0 : head.revision();
    }
}
