package dev.twinbook.finance.statement.read;

import dev.twinbook.finance.statement.EntryKind;
import dev.twinbook.finance.statement.Statement;
import dev.twinbook.finance.statement.StatementFormat;
import dev.twinbook.finance.table.BadFileException;
import dev.twinbook.finance.table.CurrencyNames;
import dev.twinbook.finance.table.DateAndTime;
import dev.twinbook.finance.table.SourceText;
import java.io.IOException;
import java.io.Reader;
import java.math.BigInteger;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads BAI2, where a file holds groups, a group accounts, and an account bookings. It has no well-kept Java library. */
final class Bai2Reader {
    private static final Pattern TELLTALE = Pattern.compile("\\s*+01,[^,\n]*+,[^,\n]*+, *+\\d{6},");
    private static final Pattern SECOND_RECORD = Pattern.compile("[/\r\n][ \t]*+(02|99),");
    private static final int FILE = 0, GROUP = 1, ACCOUNT = 2;
    private static final List<String> LEVELS = List.of("file", "group", "account");
    private static final List<String> TRAILERS = List.of("99", "98", "49");
    private static final int OPENING = 10, CLOSING = 15, CREDITS = 100, DEBITS = 400, NO_MONEY = 890;

    /** What the trailer of a file, a group or an account must state. */
    private static final class Control {
        BigInteger total = BigInteger.ZERO;
        long records;
        long parts;
    }

    /** The credits or the debits as an account's header states them. */
    private record Summary(
            int line, boolean credits, long sum, @Nullable Long count) {}

    private final SourceText text;
    private final CurrencyNames currencies;
    private final StatementDraft statement;
    private final Deque<Control> open = new ArrayDeque<>();
    private final List<Summary> summaries = new ArrayList<>();
    private ExactSum credits = new ExactSum();
    private ExactSum debits = new ExactSum();
    private LocalDate day = LocalDate.EPOCH;
    private String groupCurrency = "";
    private boolean interim;
    private int lastLine;

    Bai2Reader(SourceText text, CurrencyNames currencies) {
        this.text = text;
        this.currencies = currencies;
        this.statement = new StatementDraft(StatementFormat.BAI2, currencies);
    }

    static boolean recognises(String head) {
        return TELLTALE.matcher(head).lookingAt() && SECOND_RECORD.matcher(head).find();
    }

    Statement read() throws IOException {
        try (Reader in = statement.open(text, SourceText.WINDOWS_1252)) {
            Bai2Records.read(in, this::accept);
        }
        closeUnfinished(FILE);
        return statement.build();
    }

    private void accept(Bai2Record record) {
        lastLine = record.line;
        switch (record.code) {
            case "01" -> begin(record, FILE);
            case "02" -> group(record);
            case "03" -> account(record);
            case "16" -> booking(record);
            case "49", "98", "99" -> end(record, TRAILERS.indexOf(record.code));
            default -> throw record.fault("the record " + record.code + " continues nothing");
        }
    }

    private void begin(Bai2Record header, int level) {
        closeUnfinished(level);
        if (level > FILE) {
            inside(header, level - 1).parts++;
        }
        open.push(new Control());
        count(header);
    }

    private Control inside(Bai2Record record, int level) {
        if (open.size() <= level) {
            throw record.fault("the record " + record.code + " stands outside any " + LEVELS.get(level));
        }
        return open.element();
    }

    private void count(Bai2Record record) {
        for (Control control : open) {
            control.records += record.physicalRecords;
        }
    }

    private void addToTotal(BigInteger amount) {
        Control control = open.peek();
        if (control != null) {
            control.total = control.total.add(amount);
        }
    }

    private void group(Bai2Record record) {
        begin(record, GROUP);
        record.skip(2);
        String status = record.next();
        if (status.equals("2") || status.equals("4")) {
            throw record.fault("the group is marked as " + (status.equals("2") ? "a deletion" : "a test")
                    + ", so it holds no bookings");
        }
        String date = record.next();
        try {
            day = LocalDate.parse("20" + date, DateTimeFormatter.BASIC_ISO_DATE);
        } catch (DateTimeException e) {
            throw record.fault("the date " + BadFileException.quote(date) + " is unreadable");
        }
        record.skip(1);
        String currency = record.next();
        groupCurrency = currency.isEmpty() ? "USD" : currency;
        String modifier = record.next();
        interim = modifier.equals("1") || modifier.equals("3");
    }

    private void account(Bai2Record record) {
        begin(record, ACCOUNT);
        String account = record.next();
        String currency = record.next();
        SectionDraft section = statement.newSection(
                account, currencies.code(currency.isEmpty() ? groupCurrency : currency, record.line));
        section.interim = interim;
        section.from = day;
        section.to = day;
        section.closingLine = record.line;
        summaries.clear();
        credits = new ExactSum();
        debits = new ExactSum();
        while (record.hasNext()) {
            String type = record.next();
            if (!type.isEmpty()) {
                summary(record, typeCode(type, record), section);
            }
        }
    }

    private void summary(Bai2Record record, int type, SectionDraft section) {
        String written = record.next();
        String count = record.next();
        record.skipFunds();
        if (written.isEmpty()) {
            return;
        }
        long amount = record.number(written);
        addToTotal(BigInteger.valueOf(amount));
        switch (type) {
            case OPENING -> section.opening = amount;
            case CLOSING -> section.closing = amount;
            case CREDITS, DEBITS ->
                summaries.add(new Summary(
                        record.line, type == CREDITS, Math.abs(amount), count.isEmpty() ? null : record.number(count)));
            default -> {}
        }
    }

    private void booking(Bai2Record record) {
        inside(record, ACCOUNT);
        count(record);
        int type = typeCode(record.next(), record);
        String written = record.next();
        long amount = type == NO_MONEY && written.isEmpty() ? 0 : record.number(written);
        addToTotal(BigInteger.valueOf(amount));
        if (type == NO_MONEY) {
            statement.note(record.line, "a record of type 890 is a message, and is left out");
            return;
        }
        if (amount < 0) {
            throw record.fault("the amount " + BadFileException.quote(written)
                    + " has a minus, but in BAI2 only the type code says which way money went");
        }
        boolean credit = isCredit(type, record);
        (credit ? credits : debits).add(amount);
        EntryDraft entry = new EntryDraft(record.line, DateAndTime.of(day));
        entry.amount = credit ? amount : -amount;
        entry.kind = kind(type);
        record.skipFunds();
        entry.theirId(reference(record));
        entry.reference(reference(record));
        entry.describe(record.text());
        statement.add(section(), entry);
    }

    /** Files of fixed widths fill an absent reference with zeros. */
    private static String reference(Bai2Record record) {
        String reference = record.next();
        return reference.chars().allMatch(c -> c == '0') ? "" : reference;
    }

    private SectionDraft section() {
        return statement.sections().get(statement.sections().size() - 1);
    }

    private static int typeCode(String written, Bai2Record record) {
        if (written.length() > 3 || written.isEmpty() || !written.chars().allMatch(c -> c >= '0' && c <= '9')) {
            throw record.fault("the type code " + BadFileException.quote(written) + " is unreadable");
        }
        return Integer.parseInt(written);
    }

    /** The codes from 920 are the banks' own. */
    private static boolean isCredit(int type, Bai2Record record) {
        if (type < 100 || (type >= 700 && type < 920)) {
            throw record.fault("the type code " + type + " is neither a credit nor a debit");
        }
        return type < 400 || (type >= 920 && type < 960);
    }

    private static EntryKind kind(int type) {
        return switch (type) {
            case 168, 257, 266 -> EntryKind.RETURNED_TRANSFER;
            case 468, 555, 557, 566 -> EntryKind.CHARGEBACK;
            case 564, 661, 698 -> EntryKind.FEE;
            default -> EntryKind.OTHER;
        };
    }

    private void end(Bai2Record trailer, int level) {
        closeUnfinished(level + 1);
        Control control = inside(trailer, level);
        count(trailer);
        String whose = "the " + LEVELS.get(level) + "'s ";
        BigInteger stated = BigInteger.valueOf(trailer.number(trailer.next()));
        check(trailer, whose + "control total", stated, control.total);
        if (level == ACCOUNT) {
            checkSummaries();
        } else {
            checkCount(trailer, whose + "number of " + LEVELS.get(level + 1) + "s", control.parts);
        }
        checkCount(trailer, whose + "number of records", control.records);
        open.pop();
        addToTotal(stated);
    }

    private void checkCount(Bai2Record trailer, String what, long found) {
        String stated = trailer.next();
        if (!stated.isEmpty()) {
            check(trailer, what, BigInteger.valueOf(trailer.number(stated)), BigInteger.valueOf(found));
        }
    }

    private void check(Bai2Record trailer, String what, BigInteger stated, BigInteger found) {
        if (!stated.equals(found)) {
            statement.discrepancy(trailer.line, what + " is given as " + stated + ", but the records make it " + found);
        }
    }

    private void checkSummaries() {
        for (Summary summary : summaries) {
            ExactSum found = summary.credits ? credits : debits;
            String side = summary.credits ? "credits" : "debits";
            statement.checkSum(summary.line, "the sum of " + side, summary.sum, found.sum(), section().currency);
            if (summary.count != null) {
                statement.checkCount(summary.line, "the number of " + side, summary.count, found.count());
            }
        }
    }

    /** Closes what is still open at this level or inside it. */
    private void closeUnfinished(int level) {
        while (open.size() > level) {
            addToTotal(open.pop().total);
            statement.discrepancy(
                    lastLine,
                    "the " + LEVELS.get(open.size()) + "'s trailer (" + TRAILERS.get(open.size())
                            + ") is missing, so the statement may be cut short");
        }
    }
}
