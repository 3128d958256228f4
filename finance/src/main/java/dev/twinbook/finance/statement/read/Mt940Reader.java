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
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads SWIFT MT940 as banks really write it, which is looser than the standard. */
final class Mt940Reader {
    private static final Pattern TELLTALE =
            Pattern.compile("^[ \\t]*+:(60[FM]:|34F:|61: *+\\d{6})", Pattern.MULTILINE | Pattern.CASE_INSENSITIVE);
    private static final Pattern BALANCE =
            Pattern.compile("([CD]) ?(\\d{6}) ?([A-Z]{3})? *(\\S+)", Pattern.CASE_INSENSITIVE);

    /** A type code starts with N, F or S. Another letter passes only where it cannot be a misprinted digit. */
    private static final Pattern ENTRY = Pattern.compile(
            "(?<value>\\d{6})(?<booked>\\d{4})? *+(?<mark>R?[CD])[A-Z]? *+(?<amount>[\\d,.]++) *+"
                    + "(?:[NFS]|(?<=[,.]\\d\\d)[A-Z]|$)(?<type>[A-Z\\d ]{0,3})(?<references>.*)",
            Pattern.CASE_INSENSITIVE);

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

    /** A field of an interim report, in a statement that has shown no opening balance. */
    private @Nullable Field interim;

    private int lastLine;
    private boolean undecodable;

    Mt940Reader(SourceText text, CurrencyNames currencies) {
        this.text = text;
        this.currencies = currencies;
        this.statement = new StatementDraft(StatementFormat.MT940, currencies);
    }

    static boolean recognises(String head) {
        return TELLTALE.matcher(head).find();
    }

    Statement read() throws IOException {
        try (Reader in = text.open()) {
            Mt940Fields.read(in, this::accept);
        }
        endEntry();
        refuseInterim();
        endSection();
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
                refuseInterim();
                endSection();
                account = field.first();
                hasOpening = false;
            }
            case "13", "34", "90" -> interim = hasOpening ? null : field;
            case "60" -> open(field);
            case "61" -> begin(field);
            case "62" -> close(field);
            default -> {}
        }
    }

    private void refuseInterim() {
        if (interim != null) {
            throw new BadFileException(
                    interim.line(),
                    "it is an MT942 interim report, which is not read; use the day's MT940 or camt.053");
        }
    }

    private void open(Field field) {
        endSection();
        hasOpening = true;
        interim = null;
        Matcher balance = match(BALANCE, field, "balance");
        currencyAssumed = balance.group(3) == null;
        String currency = currencies.codeOrGiven(Objects.requireNonNullElse(balance.group(3), ""), field.line());
        section = statement.newSection(account, currency);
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
    }

    private long balance(Matcher balance, String currency, Field field) {
        long amount = MinorUnits.of(balance.group(4), currencies.scale(currency), balance.group(4), field.line());
        return balance.group(1).equalsIgnoreCase("D") ? -amount : amount;
    }

    private SectionDraft section(Field field) {
        if (section == null) {
            currencyAssumed = true;
            section = statement.newSection(account, currencies.codeOrGiven("", field.line()));
        }
        return section;
    }

    private void begin(Field field) {
        refuseInterim();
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
        String mark = parts.group("mark");
        begun.amount = MinorUnits.of(amount, currencies.scale(section(field).currency), amount, field.line());
        if (mark.equalsIgnoreCase("D") || mark.equalsIgnoreCase("RC")) {
            begun.amount = -begun.amount;
        }
        begun.kind = FEE_TYPES.contains(type) ? EntryKind.FEE : EntryKind.OTHER;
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
            Mt940Narrative.apply(narrative, entry);
            checkDecoding(entry);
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

    /** The format is ASCII, but banks use any code page. A garbled reference would not match; a garbled name does no harm. */
    private void checkDecoding(EntryDraft read) {
        if (read.isNamedWith(SourceText.UNDECODABLE)) {
            throw new BadFileException(
                    read.line,
                    "a reference is not " + text.charset() + "; give the file's --encoding, such as windows-1252");
        }
        if (!undecodable && read.description.indexOf(SourceText.UNDECODABLE) >= 0) {
            undecodable = true;
            statement.note(read.line, "some text is not " + text.charset() + " and shows as '?'; see --encoding");
        }
        read.description = read.description.replace(SourceText.UNDECODABLE, '?');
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
