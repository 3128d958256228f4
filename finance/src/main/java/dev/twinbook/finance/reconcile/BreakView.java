package dev.twinbook.finance.reconcile;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.twinbook.finance.reconcile.match.Booking;
import dev.twinbook.finance.reconcile.match.Break;
import dev.twinbook.finance.reconcile.source.ReconciliationSource;
import dev.twinbook.finance.statement.StatementEntry;
import dev.twinbook.ledger.command.Currencies;
import dev.twinbook.schemas.EnumNames;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A break as it is shown.
 *
 * @param ageDays up to today, or to when it was closed
 * @param scales the decimals of each of its currencies
 * @param state {@code open}, {@code cleared} or {@code resolved}
 */
public record BreakView(
        @Nullable String channel,
        @Nullable String account,
        long id,
        @JsonProperty("class") Break.Type type,
        String state,
        LocalDate since,
        long ageDays,
        String reference,
        String detail,
        String file,
        Map<String, BigInteger> difference,
        Map<String, Integer> scales,
        List<Booking> ours,
        List<StatementEntry> theirs,
        @Nullable Instant closedAt,
        @Nullable String closedBy,
        @Nullable String note,
        @Nullable String adjustment) {
    static List<BreakView> ofOpen(List<Break> open, ReconciliationSource.Opened opened, Instant now) {
        Currencies currencies = new Currencies(opened.assets());
        return open.stream()
                .map(each -> of(each, null, opened, currencies, now))
                .toList();
    }

    static List<BreakView> ofClosed(List<ClosedBreak> closed, ReconciliationSource.Opened opened) {
        Currencies currencies = new Currencies(opened.assets());
        return closed.stream()
                .map(each -> of(each.was(), each, opened, currencies, each.time()))
                .toList();
    }

    private static BreakView of(
            Break it,
            @Nullable ClosedBreak closed,
            ReconciliationSource.Opened opened,
            Currencies currencies,
            Instant at) {
        return new BreakView(
                opened.subject().channel(),
                opened.subject().account(),
                it.id(),
                it.type(),
                closed == null ? "open" : EnumNames.of(closed.how()),
                it.since(),
                Math.max(0, ChronoUnit.DAYS.between(it.since(), LocalDate.ofInstant(at, opened.zone()))),
                it.reference(),
                it.detail(),
                it.file(),
                it.difference(),
                it.difference().keySet().stream().collect(Collectors.toMap(Function.identity(), currencies::scale)),
                it.ours(),
                it.theirs(),
                closed == null ? null : closed.time(),
                closed == null ? null : closed.by(),
                closed == null ? null : closed.note(),
                closed == null ? null : closed.adjustment());
    }

    /** Without its lines and entries. */
    public BreakView brief() {
        return new BreakView(
                channel,
                account,
                id,
                type,
                state,
                since,
                ageDays,
                reference,
                detail,
                file,
                difference,
                scales,
                List.of(),
                List.of(),
                closedAt,
                closedBy,
                note,
                adjustment);
    }
}
