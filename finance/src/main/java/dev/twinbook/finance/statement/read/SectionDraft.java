package dev.twinbook.finance.statement.read;

import dev.twinbook.finance.statement.Section;
import dev.twinbook.finance.statement.StatementEntry;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A section while it is being read. */
final class SectionDraft {
    private static final Pattern NUMBER = Pattern.compile("0*+(\\d{1,18})(/.*)?");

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

    /** A statement's number, before any page number. Banks that do not count write 0. */
    static @Nullable Long numberIn(String text) {
        Matcher number = NUMBER.matcher(text);
        return number.matches() ? Long.valueOf(number.group(1)) : null;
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
