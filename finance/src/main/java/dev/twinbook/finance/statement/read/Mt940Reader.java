package dev.twinbook.finance.statement.read;

import dev.twinbook.finance.statement.EntryKind;
import dev.twinbook.finance.statement.Statement;
import dev.twinbook.finance.statement.StatementFormat;
import dev.twinbook.finance.statement.read.Mt940Fields.Field;
import dev.twinbook.finance.table.BadFileException;
import dev.twinbook.finance.table.CurrencyNames;
import dev.twinbook.finance.table.DateAndTime;
import dev.twinbook.finance.table.MinorUnits;
import dev.twinbook.finance.table.SourceText;
import java.io.IOException;
import java.io.Reader;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads SWIFT MT940 and MT942 as banks really write them, which is looser than the standard. */
final class Mt940Reader {
    private static final Pattern TELLTALE =
            Pattern.compile("^[ \\t]*+:(60[FM]:|34F:|61: *+\\d{6})", Pattern.MULTILINE | Pattern.CASE_INSENSITIVE);
    private static final Pattern BALANCE =
            Pattern.compile("([CD]) ?(\\d{6}) ?([A-Z]{3})? *(\\S+)", Pattern.CASE_INSENSITIVE);

    /** A type code starts with N, F or S. Another letter passes only where it cannot be a misprinted digit. */
    private static final Pattern ENTRY = Pattern.compile(
            "(?<value>\\d{6})(?<booked>\\d{4})? *+(?<mark>[RE]?[CD])[A-Z]? *+(?<amount>[\\d,.]++) *+"
                    + "(?:[NFS]|(?<=[,.]\\d\\d)[A-Z]|$)(?<type>[A-Z\\d ]{0,3})(?<references>.*)",
            Pattern.CASE_INSENSITIVE);

    private static final Pattern FLOOR_LIMIT = Pattern.compile("([A-Z]{3}).*", Pattern.CASE_INSENSITIVE);
    private static final Pattern REPORT_TIME = Pattern.compile("(\\d{6}).*");
    private static final Pattern TOTAL = Pattern.compile("(\\d{1,9}) *+([A-Z]{3}) *+(\\S+)", Pattern.CASE_INSENSITIVE);

    /** German banks start an entry's text with a code: these are a returned transfer and returned direct debits. */
    private static final Pattern RETURN_CODE = Pattern.compile("(159|108|109)\\?");

    private static final Set<String> FEE_TYPES = Set.of("CHG", "COM");
    private static final int FIRST_YEAR = 1980;

    private final SourceText text;
    private final CurrencyNames currencies;
    private final StatementDraft statement;
    private String account = "";
    private @Nullable SectionDraft section;
    private @Nullable EntryDraft entry;
    private final List<String> narrative = new ArrayList<>();
    private boolean hasOpening;
    private boolean currencyAssumed;

    private @Nullable Long number;

    /** Either makes a message without an opening balance an MT942. */
    private @Nullable Field floorLimit;

    private @Nullable Field reportTime;

    private ExactSum credits = new ExactSum();
    private ExactSum debits = new ExactSum();
    private int lastLine;

    Mt940Reader(SourceText text, CurrencyNames currencies) {
        this.text = text;
        this.currencies = currencies;
        this.statement = new StatementDraft(StatementFormat.MT940, currencies);
    }

    static boolean recognises(String head) {
        return TELLTALE.matcher(head).find();
    }

    Statement read() throws IOException {
        try (Reader in = statement.open(text, SourceText.WINDOWS_1252)) {
            Mt940Fields.read(in, this::accept);
        }
        endEntry();
        endMessage();
        if (!statement.sections().isEmpty() && statement.sections().stream().allMatch(read -> read.interim)) {
            statement.format(StatementFormat.MT942);
        }
        return statement.build();
    }

    private void accept(Field field) {
        lastLine = field.line();
        if (field.tag().equals("86") || field.tag().equals("NS")) {
            if (entry != null) {
                narrative.addAll(field.lines());
            }
            return;
        }
        endEntry();
        switch (field.tag().substring(0, 2)) {
            case "25" -> {
                endMessage();
                account = field.first();
            }
            case "28" -> number = SectionDraft.numberIn(field.first());
            case "34" -> floorLimit = field;
            case "13" -> reportTime = field;
            case "90" -> checkTotal(field);
            case "60" -> open(field);
            case "61" -> begin(field);
            case "62" -> close(field);
            default -> {}
        }
    }

    private boolean isInterim() {
        return !hasOpening && (floorLimit != null || reportTime != null);
    }

    private void endMessage() {
        if (isInterim() && floorLimit != null) {
            SectionDraft report = section(floorLimit);
            if (report.entries.isEmpty() && reportTime != null) {
                report.to = date(match(REPORT_TIME, reportTime, "time").group(1), reportTime);
            }
        }
        endSection();
        hasOpening = false;
        number = null;
        floorLimit = null;
        reportTime = null;
        credits = new ExactSum();
        debits = new ExactSum();
    }

    private void checkTotal(Field field) {
        if (hasOpening) {
            return;
        }
        Matcher total = match(TOTAL, field, "total");
        SectionDraft report = section(field);
        report.interim = true;
        if (!currencies.code(total.group(2), field.line()).equals(report.currency)) {
            throw BadFileException.ofCurrency(
                    field.line(), "its total is in " + total.group(2) + ", and not in " + report.currency);
        }
        ExactSum found = field.tag().equals("90D") ? debits : credits;
        String side = field.tag().equals("90D") ? "debits" : "credits";
        long sum = MinorUnits.of(total.group(3), currencies.scale(report.currency), total.group(3), field.line());
        statement.checkCount(field.line(), "the number of " + side, Long.parseLong(total.group(1)), found.count());
        statement.checkSum(field.line(), "the sum of " + side, sum, found.sum(), report.currency);
    }

    private void open(Field field) {
        endSection();
        hasOpening = true;
        Matcher balance = match(BALANCE, field, "balance");
        currencyAssumed = balance.group(3) == null;
        String currency = currencies.codeOrGiven(Objects.requireNonNullElse(balance.group(3), ""), field.line());
        section = statement.newSection(account, currency);
        section.number = number;
        section.opening = balance(balance, currency, field);
    }

    private void close(Field field) {
        Matcher balance = match(BALANCE, field, "balance");
        SectionDraft closed = section(field);
        String currency = balance.group(3) == null ? closed.currency : currencies.code(balance.group(3), field.line());
        if (currency.equals(closed.currency)) {
            closed.closing = balance(balance, currency, field);
            closed.closingLine = field.line();
            closed.to = date(balance.group(2), field);
        } else if (currencyAssumed) {
            throw BadFileException.ofCurrency(
                    field.line(), "it closes in " + currency + ", and not in " + closed.currency);
        } else {
            statement.discrepancy(field.line(), "it opens in " + closed.currency + " but closes in " + currency);
        }
        section = null;
        floorLimit = null;
    }

    private long balance(Matcher balance, String currency, Field field) {
        long amount = MinorUnits.of(balance.group(4), currencies.scale(currency), balance.group(4), field.line());
        return balance.group(1).equalsIgnoreCase("D") ? -amount : amount;
    }

    private SectionDraft section(Field field) {
        if (section == null) {
            String named = floorLimit == null
                    ? ""
                    : match(FLOOR_LIMIT, floorLimit, "floor limit").group(1);
            currencyAssumed = named.isEmpty();
            section = statement.newSection(account, currencies.codeOrGiven(named, field.line()));
            section.interim = isInterim();
            section.number = number;
        }
        return section;
    }

    private void begin(Field field) {
        Matcher parts = match(ENTRY, field, "entry");
        String type = parts.group("type");
        if (type.length() < 3 && !parts.group("references").isEmpty()) {
            throw unreadable(field, "entry");
        }
        LocalDate date = date(parts.group("value"), field);
        if (parts.group("booked") != null) {
            date = nearest(parts.group("booked"), date, field);
        }
        EntryDraft begun = new EntryDraft(field.line(), DateAndTime.of(date));
        String amount = parts.group("amount");
        String mark = parts.group("mark").toUpperCase(Locale.ROOT);
        begun.amount = MinorUnits.of(amount, currencies.scale(section(field).currency), amount, field.line());
        boolean debit = mark.equals("D") || mark.equals("RC") || mark.equals("ED");
        (debit ? debits : credits).add(begun.amount);
        if (mark.startsWith("E")) {
            statement.note(field.line(), "an expected entry is not booked, and is left out");
            return;
        }
        begun.amount = debit ? -begun.amount : begun.amount;
        if (FEE_TYPES.contains(type)) {
            begun.kind = EntryKind.FEE;
        } else if (type.equals("RTI")) {
            begun.kind = returned(begun);
        }
        String[] references = parts.group("references").split("//", 2);
        if (!Mt940Narrative.isPointer(references[0].strip())) {
            begun.reference(references[0].strip());
        }
        begun.theirId(references.length > 1 ? references[1].strip() : "");
        for (String more : field.lines().subList(1, field.lines().size())) {
            begun.describe(more.strip());
        }
        entry = begun;
    }

    private void endEntry() {
        if (entry != null && section != null) {
            if (entry.kind == EntryKind.OTHER
                    && !narrative.isEmpty()
                    && RETURN_CODE.matcher(narrative.get(0)).lookingAt()) {
                // The other direction is our own return of someone else's transfer or direct debit.
                boolean toUs = narrative.get(0).startsWith("159") == (entry.amount > 0);
                entry.kind = toUs ? returned(entry) : EntryKind.OTHER;
            }
            Mt940Narrative.apply(narrative, entry);
            statement.add(section, entry);
        }
        entry = null;
        narrative.clear();
    }

    private void endSection() {
        if (section != null && section.opening != null) {
            statement.discrepancy(
                    lastLine, "the closing balance (:62F:) is missing, so the statement may be cut short");
        }
        section = null;
    }

    private static EntryKind returned(EntryDraft item) {
        return item.amount > 0 ? EntryKind.RETURNED_TRANSFER : EntryKind.CHARGEBACK;
    }

    private static LocalDate date(String yymmdd, Field field) {
        int year = FIRST_YEAR + Math.floorMod(Integer.parseInt(yymmdd, 0, 2, 10) - FIRST_YEAR, 100);
        return day(year, yymmdd.substring(2), field);
    }

    private static LocalDate nearest(String mmdd, LocalDate valueDate, Field field) {
        LocalDate same = day(valueDate.getYear(), mmdd, field);
        long ahead = ChronoUnit.DAYS.between(valueDate, same);
        return Math.abs(ahead) <= 182 ? same : day(valueDate.getYear() - Long.signum(ahead), mmdd, field);
    }

    /** Banks that count interest in months of 30 days write 30 February for that month's end. */
    private static LocalDate day(int year, String mmdd, Field field) {
        try {
            YearMonth month = YearMonth.of(year, Integer.parseInt(mmdd, 0, 2, 10));
            int day = Integer.parseInt(mmdd, 2, 4, 10);
            return month.atDay(day <= 30 ? Math.min(day, month.lengthOfMonth()) : day);
        } catch (DateTimeException e) {
            throw unreadable(field, "date in");
        }
    }

    private static Matcher match(Pattern pattern, Field field, String what) {
        Matcher matcher = pattern.matcher(field.first());
        if (!matcher.matches()) {
            throw unreadable(field, what);
        }
        return matcher;
    }

    private static BadFileException unreadable(Field field, String what) {
        String written = BadFileException.quote(":" + field.tag() + ":" + field.first());
        return new BadFileException(field.line(), "the " + what + " " + written + " is unreadable");
    }
}
