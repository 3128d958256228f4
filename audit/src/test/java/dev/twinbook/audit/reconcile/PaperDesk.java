package dev.twinbook.audit.reconcile;

import static java.util.Objects.requireNonNullElse;

import dev.twinbook.audit.reconcile.desk.Desk;
import dev.twinbook.audit.reconcile.desk.Mark;
import dev.twinbook.audit.reconcile.desk.Subject;
import dev.twinbook.ledger.log.Head;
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
final class PaperDesk implements Desk {
    private final Map<String, List<Posted>> byCurrency = new TreeMap<>();
    private final List<String> parts = new ArrayList<>();
    private @Nullable Head head;
    private long version;

    /** @param time such as {@code 2026-03-02T10:00:00} */
    PaperDesk book(String time, long amount, @Nullable String reference) {
        return book(time, amount, reference, "USD");
    }

    PaperDesk book(String time, long amount, @Nullable String reference, String currency) {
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
        entries.sort(Comparator.comparing(PaperDesk::mark));
        return this;
    }

    private static Mark mark(Posted entry) {
        return new Mark(Instant.ofEpochMilli(entry.epochMillis()), entry.version());
    }

    @Override
    public Opened open() {
        return new Opened(new Subject(null, "till@local"), head, ZoneOffset.UTC, Map.of(), List.of("USD"), "test");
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
                                .map(PaperDesk::mark)
                                .reduce(Mark.before(times.start()), Mark::orLater)))
                .toList();
    }

    private Stream<Posted> before(String account, Instant time) {
        return byCurrency.getOrDefault(account, List.of()).stream()
                .filter(entry -> entry.epochMillis() < time.toEpochMilli());
    }

    @Override
    public List<Posted> entries(Range range) {
        return byCurrency.getOrDefault(range.account(), List.of()).stream()
                .filter(entry ->
                        mark(entry).compareTo(range.after()) > 0 && mark(entry).compareTo(range.until()) <= 0)
                .filter(entry -> range.names() == null
                        || range.names().contains(requireNonNullElse(entry.reference(), entry.command())))
                .limit(PAGE_ROWS)
                .toList();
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
