package dev.twinbook.finance.statement.read;

import dev.twinbook.finance.statement.Section;
import dev.twinbook.finance.statement.StatementEntry;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A section while it is being read. */
final class SectionDraft {
    final String account;
    final String currency;
    final List<StatementEntry> entries = new ArrayList<>();

    boolean interim;

    @Nullable
    Long number;

    @Nullable
    LocalDate from;

    @Nullable
    LocalDate to;

    @Nullable
    Long opening;

    @Nullable
    Long closing;

    int closingLine;

    SectionDraft(String account, String currency) {
        this.account = account;
        this.currency = currency;
    }

    Section build() {
        return new Section(
                account,
                currency,
                interim,
                number,
                from != null ? from : dates().min(Comparator.naturalOrder()).orElse(to),
                to != null ? to : dates().max(Comparator.naturalOrder()).orElse(from),
                opening,
                closing,
                Collections.unmodifiableList(entries));
    }

    private Stream<LocalDate> dates() {
        return entries.stream().map(StatementEntry::date);
    }
}
