package dev.twinbook.admin.finance;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.twinbook.finance.report.AccountSelection;
import dev.twinbook.finance.report.Days;
import dev.twinbook.finance.report.Reports.Kind;
import dev.twinbook.finance.report.sheet.SheetFormat;
import dev.twinbook.runtime.time.LedgerClock;
import dev.twinbook.schemas.EnumNames;
import java.net.URLEncoder;
import java.time.LocalDate;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Names a report's file by its accounts and days, such as {@code statement_shop@local_2026-01-01_2026-01-31.xlsx}. */
record ReportFileName(Kind kind, AccountSelection accounts, Days days, SheetFormat format) {
    /** File systems take 255 bytes for a whole name, and a letter may need four. */
    private static final int MAX_SELECTION_LETTERS = 48;

    /** By RFC 6266: {@code filename} is for the programs that know no {@code filename*}. */
    String contentDisposition() {
        String name = name();
        boolean isForSpreadsheets = format == SheetFormat.CSV || format == SheetFormat.XLSX;
        return "%s; filename=\"%s\"; filename*=UTF-8''%s"
                .formatted(
                        isForSpreadsheets ? "attachment" : "inline",
                        name.replaceAll("[^!-~]", "-"),
                        URLEncoder.encode(name, UTF_8));
    }

    private String name() {
        return joined(kind.title(), selection(), dates()) + "."
                + (format == SheetFormat.TEXT ? "txt" : EnumNames.of(format));
    }

    private String selection() {
        String whole = accounts.account() != null
                ? accounts.account()
                : joined(
                        labelled("only", accounts.prefix()),
                        labelled("without", accounts.excluded()),
                        labelled("set", accounts.set()));
        return whole.replaceAll("[^\\p{L}\\p{M}\\p{N}_.@-]", "-")
                .codePoints()
                .limit(MAX_SELECTION_LETTERS)
                .mapToObj(Character::toString)
                .collect(Collectors.joining());
    }

    private String dates() {
        LocalDate last = Objects.requireNonNullElseGet(days.to(), () -> LedgerClock.today(days.zone()));
        if (days.from() == null) {
            return "to-" + last;
        }
        return days.from().equals(days.to()) ? last.toString() : days.from() + "_" + last;
    }

    private static String labelled(String label, @Nullable String value) {
        return value == null || value.isEmpty() ? "" : label + "-" + value;
    }

    private static String joined(String... parts) {
        return Stream.of(parts).filter(part -> !part.isEmpty()).collect(Collectors.joining("_"));
    }
}
