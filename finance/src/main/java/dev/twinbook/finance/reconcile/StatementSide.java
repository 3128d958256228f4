package dev.twinbook.finance.reconcile;

import dev.twinbook.finance.reconcile.source.ReconciliationSource;
import dev.twinbook.finance.statement.Section;
import dev.twinbook.finance.statement.Statement;
import dev.twinbook.finance.statement.StatementEntry;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The part of a statement that is about one account of theirs, and the days that it covers. */
record StatementSide(List<Section> sections, List<StatementEntry> lines, LocalDate from, LocalDate to, ZoneId zone) {
    /**
     * @return empty if it has no line and names no day
     * @throws IllegalArgumentException if the account or the days are not clear, or the currency is wrong
     */
    static Optional<StatementSide> of(Statement statement, ImportRequest request, ReconciliationSource.Opened opened) {
        List<Section> sections = sectionsOf(statement, request);
        requireCurrencyOfAccount(sections, request, opened);
        List<StatementEntry> lines =
                sections.stream().flatMap(section -> section.entries().stream()).toList();
        Supplier<Stream<LocalDate>> days = () -> Stream.concat(
                sections.stream()
                        .flatMap(section -> Stream.of(section.from(), section.to()))
                        .filter(Objects::nonNull),
                lines.stream().map(StatementEntry::date));
        Optional<LocalDate> from =
                Optional.ofNullable(request.from()).or(() -> days.get().min(Comparator.naturalOrder()));
        Optional<LocalDate> to =
                Optional.ofNullable(request.to()).or(() -> days.get().max(Comparator.naturalOrder()));
        if (from.isEmpty() && to.isEmpty()) {
            return Optional.empty();
        }
        ZoneId zone = request.zone() != null ? request.zone() : zoneOf(lines, opened.zone());
        return Optional.of(new StatementSide(
                sections,
                lines,
                from.or(() -> to).orElseThrow(),
                to.or(() -> from).orElseThrow(),
                zone));
    }

    private static List<Section> sectionsOf(Statement statement, ImportRequest request) {
        String chosen = request.theirAccount();
        List<String> accounts = statement.accounts();
        if (chosen == null ? accounts.size() > 1 : !accounts.contains(chosen)) {
            throw new IllegalArgumentException(
                    request.file() + ": choose one of its accounts with --their-account: " + accounts);
        }
        return statement.sections().stream()
                .filter(section -> chosen == null || section.account().equals(chosen))
                .toList();
    }

    /** A channel takes any currency. */
    private static void requireCurrencyOfAccount(
            List<Section> sections, ImportRequest request, ReconciliationSource.Opened opened) {
        if (opened.subject().channel() == null && opened.currencies().size() == 1) {
            String ours = opened.currencies().get(0);
            Section.currencyOtherThan(ours, sections).ifPresent(theirs -> {
                throw new IllegalArgumentException(request.file() + ": it is a statement in " + theirs + ", but the "
                        + opened.subject().title() + " is in " + ours);
            });
        }
    }

    private static ZoneId zoneOf(List<StatementEntry> lines, ZoneId defaultValue) {
        List<ZoneOffset> offsets = lines.stream()
                .map(StatementEntry::offset)
                .filter(Objects::nonNull)
                .distinct()
                .limit(2)
                .toList();
        return offsets.size() == 1 ? offsets.get(0) : defaultValue;
    }

    /** Each currency's sections, oldest first. */
    Map<String, List<Section>> byCurrency() {
        return sections.stream()
                .filter(section -> !section.currency().isEmpty())
                .sorted(Comparator.comparing(Section::to, Comparator.nullsLast(Comparator.naturalOrder())))
                .collect(Collectors.groupingBy(Section::currency));
    }
}
