package dev.twinbook.finance.statement.read;

import dev.twinbook.finance.statement.EntryKind;
import dev.twinbook.finance.statement.OriginalAmount;
import dev.twinbook.finance.statement.Statement;
import dev.twinbook.finance.statement.StatementFormat;
import dev.twinbook.finance.table.Amounts;
import dev.twinbook.finance.table.DateAndTime;
import dev.twinbook.finance.table.HeadingKeys;
import dev.twinbook.finance.table.TableHeader;
import dev.twinbook.finance.table.TableRow;
import java.math.BigInteger;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;

/** Adyen's settlement details report. Each batch of an account and currency is a section. */
final class AdyenReport implements TableLayout {
    /** Names that mean several zones, such as CST and IST, are left out. Such times are taken as written. */
    private static final Map<String, String> OFFSETS = HeadingKeys.table(
            "Z", "UTC GMT WET",
            "+01", "CET BST WEST",
            "+02", "CEST EET SAST",
            "+03", "EEST",
            "+08", "HKT SGT AWST",
            "+09", "JST KST",
            "+10", "AEST",
            "+11", "AEDT",
            "+12", "NZST",
            "+13", "NZDT",
            "-03", "BRT",
            "-04", "EDT",
            "-05", "EST CDT",
            "-06", "MDT",
            "-07", "MST PDT",
            "-08", "PST");

    private final TableHeader header;
    private final Conventions conventions;
    private final StatementDraft statement;
    private final Map<List<String>, SectionDraft> batches = new HashMap<>();
    private final int time, zone, type, account, batch, psp, ours, modification, ourModification, lastNeeded;
    private final int netCurrency, netDebit, netCredit, grossCurrency, grossDebit, grossCredit;
    private final List<Integer> fees;
    private final TotalRow total = new TotalRow();

    AdyenReport(TableHeader header, List<TableRow> titles, Conventions conventions) {
        this.header = header;
        this.conventions = conventions;
        this.statement = new StatementDraft(StatementFormat.ADYEN, conventions.currencies());
        conventions.amounts().expectPoint();
        time = header.require("creationdate bookingdate");
        zone = header.find(header.has("creationdate") ? "timezone" : "bookingdatetimezone");
        type = header.require("type journaltype");
        account = header.find("merchantaccount");
        batch = header.find("batchnumber");
        psp = header.find("pspreference");
        ours = header.find("merchantreference");
        modification = header.find("modificationreference");
        ourModification = header.find("modificationmerchantreference");
        netCurrency = header.require("netcurrency");
        netDebit = header.require("netdebitnc");
        netCredit = header.require("netcreditnc");
        grossCurrency = header.find("grosscurrency");
        grossDebit = header.find("grossdebitgc");
        grossCredit = header.find("grosscreditgc");
        fees = header.all("commissionnc markupnc schemefeesnc interchangenc");
        lastNeeded =
                IntStream.of(time, type, netCurrency, netDebit, netCredit).max().orElseThrow();
    }

    static boolean recognises(TableHeader header) {
        return header.has("pspreference") && (header.has("netdebitnc") || header.has("netcreditnc"));
    }

    @Override
    public void read(TableRow row) {
        if (total.takes(row, time)) {
            return;
        }
        header.requireFit(row, lastNeeded);
        DateAndTime booked = conventions.dates().read(row.dateText(time), row.line());
        String offset = OFFSETS.get(row.text(zone));
        EntryDraft entry = new EntryDraft(row.line(), offset == null ? booked : booked.orAt(ZoneOffset.of(offset)));
        String currency = conventions.currencies().codeOrGiven(row.text(netCurrency), row.line());
        entry.kind = kind(row.text(type));
        try {
            readMoney(row, entry, currency);
        } catch (ArithmeticException e) {
            throw row.fault("the amounts are too large");
        }
        identify(row, entry);
        statement.add(section(row, currency), entry);
    }

    private void readMoney(TableRow row, EntryDraft entry, String currency) {
        boolean hasGross = hasEither(row, grossCredit, grossDebit);
        if (!hasGross && !hasEither(row, netCredit, netDebit)) {
            throw row.fault("the row has no amount");
        }
        for (int column : fees) {
            entry.fee = Math.addExact(entry.fee, conventions.amounts().optional(row, column, currency));
        }
        entry.amount = Math.addExact(signed(row, netCredit, netDebit, currency), entry.fee);
        if (!hasGross || row.text(grossCurrency).isEmpty()) {
            return;
        }
        String charged = conventions.currencies().code(row.text(grossCurrency), row.line());
        long gross = signed(row, grossCredit, grossDebit, charged);
        if (!charged.equals(currency)) {
            entry.original = new OriginalAmount(gross, charged);
        } else if (fees.isEmpty()) {
            entry.fee = Math.subtractExact(gross, entry.amount);
            entry.amount = gross;
        } else if (gross != entry.amount) {
            statement.checkSum(row.line(), "the gross amount", gross, BigInteger.valueOf(entry.amount), currency);
        }
    }

    private static boolean hasEither(TableRow row, int credit, int debit) {
        return !Amounts.isBlank(row.text(credit)) || !Amounts.isBlank(row.text(debit));
    }

    private long signed(TableRow row, int credit, int debit, String currency) {
        Amounts amounts = conventions.amounts();
        return Math.subtractExact(amounts.optional(row, credit, currency), amounts.optional(row, debit, currency));
    }

    private void identify(TableRow row, EntryDraft entry) {
        String payment = row.id(psp);
        entry.describe(row.text(type));
        if (payment.isEmpty()) {
            // A fee or a payout has words where a payment has its modification's id.
            entry.describe(row.text(modification));
        } else {
            entry.theirId(row.id(modification).isEmpty() ? payment : row.id(modification));
        }
        if (entry.kind == EntryKind.REFUND || entry.kind == EntryKind.RETURNED_REFUND) {
            entry.reference(row.id(ourModification));
        }
        entry.reference(row.id(ours));
        entry.reference(row.id(ourModification));
        entry.reference(payment);
    }

    private SectionDraft section(TableRow row, String currency) {
        return batches.computeIfAbsent(List.of(row.text(account), currency, row.text(batch)), unseen -> {
            SectionDraft section = statement.newSection(row.text(account), currency);
            section.number = SectionDraft.numberIn(row.text(batch));
            return section;
        });
    }

    private static EntryKind kind(String type) {
        return switch (type.toLowerCase(Locale.ROOT)) {
            case "settled", "settledbulk", "settledinstallment" -> EntryKind.PAYMENT;
            case "refunded", "refundedbulk", "refundedinstallment" -> EntryKind.REFUND;
            case "refundedreversed" -> EntryKind.RETURNED_REFUND;
            case "chargeback", "secondchargeback" -> EntryKind.CHARGEBACK;
            case "chargebackreversed" -> EntryKind.CHARGEBACK_REVERSAL;
            case "fee", "invoicededuction", "misccosts", "paymentcost" -> EntryKind.FEE;
            case "merchantpayout", "paidout" -> EntryKind.PAYOUT;
            case "merchantpayoutreversed", "paidoutreversed" -> EntryKind.RETURNED_PAYOUT;
            default -> EntryKind.OTHER;
        };
    }

    @Override
    public Statement finish() {
        statement.sections().forEach(this::noteRest);
        total.found().ifPresent(this::checkTotal);
        return statement.build();
    }

    /** A whole batch pays out all that it holds. A report may be filtered, so a rest is no discrepancy. */
    private void noteRest(SectionDraft section) {
        BigInteger rest = section.build().movement();
        section.entries.stream()
                .filter(entry -> rest.signum() != 0 && entry.kind() == EntryKind.PAYOUT)
                .findFirst()
                .ifPresent(payout -> statement.note(
                        payout.line(),
                        "the batch's rows leave " + conventions.currencies().show(rest, section.currency)
                                + " after its payout, so some may be missing"));
    }

    private void checkTotal(TableRow row) {
        if (statement.sections().size() == 1 && hasEither(row, netCredit, netDebit)) {
            SectionDraft section = statement.sections().get(0);
            BigInteger debits = BigInteger.valueOf(conventions.amounts().optional(row, netDebit, section.currency));
            statement.checkSum(
                    row.line(),
                    "the total of net credits",
                    conventions.amounts().optional(row, netCredit, section.currency),
                    section.build().movement().add(debits),
                    section.currency);
        } else {
            statement.note(row.line(), "the total row is not checked");
        }
    }
}
