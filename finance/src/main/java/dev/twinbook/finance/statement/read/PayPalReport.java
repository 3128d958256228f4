package dev.twinbook.finance.statement.read;

import dev.twinbook.finance.statement.EntryKind;
import dev.twinbook.finance.statement.Statement;
import dev.twinbook.finance.statement.StatementFormat;
import dev.twinbook.finance.table.BadFileException;
import dev.twinbook.finance.table.DateAndTime;
import dev.twinbook.finance.table.TableHeader;
import dev.twinbook.finance.table.TableRow;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** PayPal's settlement report, in which a row's first cell says what the row is. */
final class PayPalReport implements TableLayout {
    private final TableHeader header;
    private final Conventions conventions;
    private final StatementDraft statement;
    private final PayPalAmounts amounts;
    private final PayPalTotals reportTotals;
    private final Map<String, SectionDraft> sections = new HashMap<>();
    private final int id, invoice, related, custom, event, begun, completed, status, subject, lastNeeded;
    private final int side, gross, currency, feeSide, fee, feeCurrency;
    private PayPalTotals sectionTotals;
    private String account = "";
    private @Nullable LocalDate from;
    private @Nullable LocalDate to;
    private boolean hasFooter;

    PayPalReport(TableHeader header, List<TableRow> titles, Conventions conventions) {
        this.header = header;
        this.conventions = conventions;
        this.statement = new StatementDraft(StatementFormat.PAYPAL, conventions.currencies());
        amounts = new PayPalAmounts(conventions);
        reportTotals = new PayPalTotals(amounts, statement);
        sectionTotals = new PayPalTotals(amounts, statement);
        id = header.find("transactionid");
        invoice = header.find("invoiceid");
        related = header.find("paypalreferenceid");
        custom = header.find("customfield");
        event = header.find("transactioneventcode");
        begun = header.find("transactioninitiationdate");
        completed = header.require("transactioncompletiondate transactioninitiationdate");
        status = header.find("transactionalstatus");
        subject = header.find("transactionsubject");
        side = header.require("transactiondebitorcredit");
        gross = header.require("grosstransactionamount");
        currency = header.require("grosstransactioncurrency");
        fee = header.find("feeamount");
        feeSide = fee < 0 ? -1 : header.require("feedebitorcredit");
        feeCurrency = header.find("feecurrency");
        lastNeeded = IntStream.of(completed, side, gross, currency).max().orElseThrow();
        titles.stream()
                .filter(row -> List.of("SH", "SB", "SF").contains(rowType(row)))
                .forEach(this::read);
    }

    static boolean recognises(TableHeader header) {
        return header.has("ch") && header.has("grosstransactionamount");
    }

    private static String rowType(TableRow row) {
        return row.first().toUpperCase(Locale.ROOT);
    }

    @Override
    public void read(TableRow row) {
        String type = rowType(row);
        hasFooter = !type.equals("SB");
        switch (type) {
            case "SB" -> booking(row);
            case "SH" -> beginSection(row);
            case "SF" -> endCurrency(row);
            case "SC" -> sectionTotals.checkCount(row);
            case "RF" -> reportTotals.check(row, code(row, 1));
            case "RC", "FF" -> reportTotals.checkCount(row);
            case "FH" -> {}
            case "RH" -> reportTotals.clear();
            case "CH" -> throw row.fault("these headings differ from those on line " + header.line());
            default -> throw row.fault(BadFileException.quote(row.first()) + " is no type of row in a PayPal report");
        }
    }

    private void beginSection(TableRow row) {
        sections.clear();
        sectionTotals = new PayPalTotals(amounts, statement);
        from = conventions.dates().read(row.dateText(1), row.line()).date();
        to = conventions.dates().read(row.dateText(2), row.line()).lastDay(from);
        account = row.text(3);
    }

    private void endCurrency(TableRow row) {
        String code = code(row, 1);
        sectionTotals.check(row, code);
        sectionTotals.setBalances(row, section(code));
    }

    private SectionDraft section(String code) {
        return sections.computeIfAbsent(code, unseen -> {
            SectionDraft section = statement.newSection(account, code);
            section.from = from;
            section.to = to;
            return section;
        });
    }

    private String code(TableRow row, int column) {
        return conventions.currencies().code(row.text(column), row.line());
    }

    private void booking(TableRow row) {
        header.requireFit(row, lastNeeded);
        String code = code(row, currency);
        String feeCode = row.text(feeCurrency).isEmpty() ? code : code(row, feeCurrency);
        long amount = amounts.signed(row, side, gross, code);
        long charged = row.text(fee).isEmpty() ? 0 : -amounts.signed(row, feeSide, fee, feeCode);
        sectionTotals.add(code, amount, feeCode, charged);
        reportTotals.add(code, amount, feeCode, charged);
        if (row.text(status).equals("D")) {
            statement.note(row.line(), "a denied transaction is not booked, and is left out");
            return;
        }
        EntryDraft entry = entry(row, amount, kind(row.text(event), amount));
        entry.fee = feeCode.equals(code) ? charged : 0;
        statement.add(section(code), entry);
        if (entry.fee != charged) {
            statement.add(section(feeCode), entry(row, -charged, EntryKind.FEE));
        }
    }

    private EntryDraft entry(TableRow row, long amount, EntryKind kind) {
        int time = row.text(completed).isEmpty() ? begun : completed;
        DateAndTime booked = conventions.dates().read(row.dateText(time), row.line());
        EntryDraft entry = new EntryDraft(row.line(), booked);
        entry.amount = amount;
        entry.kind = kind;
        entry.theirId(row.id(id));
        entry.reference(row.id(invoice));
        entry.settleReference();
        entry.reference(row.id(custom));
        entry.reference(row.id(related));
        entry.describe(row.text(event));
        entry.describe(row.text(subject));
        return entry;
    }

    /** An event code's first two digits are its group: 00 payments, 01 fees, 04 withdrawals. */
    private static EntryKind kind(String event, long amount) {
        if (event.startsWith("T01") || event.equals("T1108") || event.equals("T1109")) {
            return EntryKind.FEE;
        }
        if (amount < 0) {
            return switch (event) {
                case "T1107" -> EntryKind.REFUND;
                case "T1106", "T1201", "T1207" -> EntryKind.CHARGEBACK;
                default -> event.startsWith("T04") || event.equals("T0001") ? EntryKind.PAYOUT : EntryKind.OTHER;
            };
        }
        return switch (event) {
            case "T1202", "T1205", "T1208" -> EntryKind.CHARGEBACK_REVERSAL;
            case "T1101", "T1114", "T1115" -> EntryKind.RETURNED_PAYOUT;
            default -> event.startsWith("T00") ? EntryKind.PAYMENT : EntryKind.OTHER;
        };
    }

    @Override
    public Statement finish() {
        if (!hasFooter) {
            statement.note(0, "no totals follow the last booking, so it is not checked that the report is whole");
        }
        return statement.build();
    }
}
