package dev.twinbook.finance.reconcile;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.JsonNode;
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
import java.util.HashMap;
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
 * @param command what would book its line, where that takes back exactly one of our payments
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
        @Nullable String adjustment,
        @Nullable JsonNode command) {
    static List<BreakView> ofOpen(
            List<Break> open,
            List<ImportBooker.Suggestion> suggestions,
            ReconciliationSource.Opened opened,
            Instant now) {
        Currencies currencies = new Currencies(opened.assets());
        Map<Long, JsonNode> commands = new HashMap<>();
        suggestions.forEach(each -> commands.put(each.breaks().get(0), each.command()));
        return open.stream()
                .map(each -> of(each, null, commands.get(each.id()), opened, currencies, now))
                .toList();
    }

    static List<BreakView> ofClosed(List<ClosedBreak> closed, ReconciliationSource.Opened opened) {
        Currencies currencies = new Currencies(opened.assets());
        return closed.stream()
                .map(each -> of(each.was(), each, null, opened, currencies, each.time()))
                .toList();
    }

    private static BreakView of(
            Break it,
            @Nullable ClosedBreak closed,
            @Nullable JsonNode command,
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
                closed == null ? null : closed.adjustment(),
                command);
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
                adjustment,
                null);
    }
}
