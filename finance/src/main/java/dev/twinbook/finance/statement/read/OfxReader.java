package dev.twinbook.finance.statement.read;

import dev.twinbook.finance.statement.EntryKind;
import dev.twinbook.finance.statement.Statement;
import dev.twinbook.finance.statement.StatementEntry;
import dev.twinbook.finance.statement.StatementFormat;
import dev.twinbook.finance.statement.read.OfxTags.Tag;
import dev.twinbook.finance.table.BadFileException;
import dev.twinbook.finance.table.CurrencyNames;
import dev.twinbook.finance.table.SourceText;
import java.io.IOException;
import java.io.Reader;
import java.nio.charset.Charset;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the bank and card statements of OFX 1 and 2. */
final class OfxReader {
    private static final Pattern TELLTALE =
            Pattern.compile("\\s*+(OFXHEADER|(<[?!][^>]*+>\\s*+){0,9}<\\??OFX[\\s>])", Pattern.CASE_INSENSITIVE);
    private static final Pattern CODE_PAGE = Pattern.compile(
            "(?i)(?:CHARSET:|encoding=[\"'])\\s*+(?:(?:windows-)?(125[0-8])|(?:ISO-)?(8859-(?:[2-9]|15))\\b)");
    private static final Set<String> OF_STATEMENT = Set.of("CURDEF", "ACCTID", "DTSTART", "DTEND");
    private static final Set<String> OF_ENTRY = Set.of(
            "TRNTYPE",
            "DTPOSTED",
            "TRNAMT",
            "FITID",
            "REFNUM",
            "CHECKNUM",
            "NAME",
            "MEMO",
            "CURRENCY",
            "CURSYM",
            "CORRECTACTION");

    private final SourceText text;
    private final CurrencyNames currencies;
    private final StatementDraft statement;
    private final OfxValues values;
    private final Map<String, Tag> header = new HashMap<>();
    private final Map<String, Tag> fields = new HashMap<>();
    private @Nullable Tag openStatement;
    private @Nullable Tag openEntry;
    private @Nullable SectionDraft section;
    private boolean inLedgerBalance;
    private boolean ended;
    private int lastLine;

    OfxReader(SourceText text, CurrencyNames currencies) {
        this.text = text;
        this.currencies = currencies;
        this.statement = new StatementDraft(StatementFormat.OFX, currencies);
        this.values = new OfxValues(currencies);
    }

    static boolean recognises(String head) {
        return TELLTALE.matcher(head).lookingAt();
    }

    Statement read() throws IOException {
        try (Reader in = statement.open(text, declaredCodePage())) {
            OfxTags.read(in, this::accept);
        }
        if (openEntry != null) {
            throw new BadFileException(openEntry.line(), "the file ends inside a transaction, so it is cut short");
        }
        endStatement();
        if (statement.sections().isEmpty()) {
            throw new BadFileException(1, "it is OFX, but has no bank or card statement (STMTRS or CCSTMTRS)");
        }
        if (!ended) {
            statement.discrepancy(lastLine, "</OFX> is missing, so the statement may be cut short");
        }
        return statement.build();
    }

    private Charset declaredCodePage() throws IOException {
        Matcher declared = CODE_PAGE.matcher(text.head());
        if (!declared.find()) {
            return SourceText.WINDOWS_1252;
        }
        return Charset.forName(declared.group(1) != null ? "windows-" + declared.group(1) : "ISO-" + declared.group(2));
    }

    private void accept(Tag tag) {
        lastLine = tag.line();
        switch (tag.name()) {
            case "STMTRS", "CCSTMTRS" -> {
                endStatement();
                openStatement = tag;
                ended = false;
            }
            case "/STMTRS", "/CCSTMTRS" -> endStatement();
            case "STMTTRN" -> {
                endEntry();
                if (openStatement == null) {
                    throw new BadFileException(tag.line(), "a transaction stands outside any bank or card statement");
                }
                openEntry = tag;
            }
            case "/STMTTRN", "/BANKTRANLIST" -> endEntry();
            case "STMTTRNP" -> statement.note(tag.line(), "a pending transaction is not booked, and is left out");
            case "LEDGERBAL", "/LEDGERBAL", "AVAILBAL" ->
                inLedgerBalance = tag.name().equals("LEDGERBAL");
            case "/OFX" -> ended = true;
            default -> keep(tag);
        }
    }

    private void keep(Tag tag) {
        String name = tag.name();
        if (openEntry != null) {
            if (OF_ENTRY.contains(name) && fields.putIfAbsent(name, tag) != null && name.equals("TRNAMT")) {
                throw new BadFileException(tag.line(), "the transaction has a second TRNAMT");
            }
        } else if (name.equals("FITID") || name.equals("DTPOSTED")) {
            throw new BadFileException(tag.line(), name + " stands outside any bank or card transaction (STMTTRN)");
        } else if (openStatement != null
                && !tag.text().isEmpty()
                && (OF_STATEMENT.contains(name)
                        || (inLedgerBalance && (name.equals("BALAMT") || name.equals("DTASOF"))))) {
            header.putIfAbsent(name, tag);
        }
    }

    private SectionDraft section(int line) {
        if (section == null) {
            section = statement.newSection(
                    textOf(header, "ACCTID"), currencies.codeOrGiven(textOf(header, "CURDEF"), line));
        }
        return section;
    }

    private void endEntry() {
        Tag start = openEntry;
        if (start == null) {
            return;
        }
        if (textOf(fields, "CORRECTACTION").equalsIgnoreCase("DELETE")) {
            statement.discrepancy(start.line(), "the bank deletes a transaction that it listed before");
        } else {
            addEntry(start.line());
        }
        fields.clear();
        openEntry = null;
    }

    private void addEntry(int line) {
        // With CURRENCY the amount is in that currency. With ORIGCURRENCY it is already converted.
        String own = fields.containsKey("CURRENCY") ? textOf(fields, "CURSYM") : "";
        SectionDraft main = section(line);
        SectionDraft target = own.isEmpty() ? main : statement.section(main.account, currencies.code(own, line));
        EntryDraft entry = new EntryDraft(line, values.moment(required("DTPOSTED", line)));
        entry.amount = values.amount(required("TRNAMT", line), target.currency);
        String type = textOf(fields, "TRNTYPE").toUpperCase(Locale.ROOT);
        entry.kind = type.equals("FEE") || type.equals("SRVCHG") ? EntryKind.FEE : EntryKind.OTHER;
        entry.theirId(textOf(fields, "FITID"));
        entry.reference(textOf(fields, "REFNUM"));
        entry.reference(textOf(fields, "CHECKNUM"));
        String name = textOf(fields, "NAME");
        String memo = textOf(fields, "MEMO");
        // NAME is often the start of MEMO, cut at 32 characters.
        entry.describe(memo.startsWith(name) ? "" : name);
        entry.describe(memo);
        statement.add(target, entry);
    }

    private Tag required(String name, int line) {
        Tag tag = fields.get(name);
        if (tag == null || tag.text().isEmpty()) {
            throw new BadFileException(line, "the transaction has no " + name);
        }
        return tag;
    }

    private void endStatement() {
        endEntry();
        if (openStatement != null) {
            SectionDraft finished = section(openStatement.line());
            setPeriod(finished);
            setClosing(finished);
        }
        header.clear();
        openStatement = null;
        section = null;
    }

    /** Banks disagree on whether DTEND is inclusive, so the period grows to hold every entry. */
    private void setPeriod(SectionDraft finished) {
        Tag start = header.get("DTSTART");
        Tag end = header.get("DTEND");
        if (start == null || end == null) {
            return;
        }
        LocalDate from = values.moment(start).date();
        LocalDate to = values.moment(end).lastDay(from);
        for (StatementEntry entry : finished.entries) {
            from = entry.date().isBefore(from) ? entry.date() : from;
            to = entry.date().isAfter(to) ? entry.date() : to;
        }
        finished.from = from;
        finished.to = to;
    }

    /** The balance is often that of the download's day, which says nothing about an earlier period. */
    private void setClosing(SectionDraft finished) {
        Tag amount = header.get("BALAMT");
        Tag asOf = header.get("DTASOF");
        if (amount != null && asOf != null && values.moment(asOf).date().equals(finished.to)) {
            finished.closing = values.amount(amount, finished.currency);
        }
    }

    private static String textOf(Map<String, Tag> tags, String name) {
        Tag tag = tags.get(name);
        return tag == null ? "" : tag.text();
    }
}
