package dev.twinbook.projections.sql;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonInclude;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** @param next the cursor of the next page; null at the end */
public record EntryPage(
        List<Line> entries,
        @JsonInclude(JsonInclude.Include.ALWAYS) @Nullable String next) {
    /** One entry: a credit is positive, and the balance is the account's after it. */
    @JsonInclude(JsonInclude.Include.ALWAYS)
    public record Line(
            long seq,
            Instant time,
            @Nullable LocalDate effectiveOn,
            long amount,
            long balance,
            String command,
            @Nullable String order,
            @Nullable String reference,
            String type,
            @Nullable Map<String, String> metadata,
            @JsonIgnore long version,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            String counterparty) {

        public Line withCounterparty(@Nullable String account) {
            return with(effectiveOn, account);
        }

        private Line with(@Nullable LocalDate day, @Nullable String account) {
            return new Line(
                    seq, time, day, amount, balance, command, order, reference, type, metadata, version, account);
        }
    }

    /** An entry that was given no effective date counts on the day of its booking in this zone. */
    public EntryPage datedIn(ZoneId zone) {
        return new EntryPage(
                entries.stream()
                        .map(line -> line.effectiveOn() != null
                                ? line
                                : line.with(LocalDate.ofInstant(line.time(), zone), line.counterparty()))
                        .toList(),
                next);
    }
}
