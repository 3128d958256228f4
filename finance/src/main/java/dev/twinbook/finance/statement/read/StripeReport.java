package dev.twinbook.finance.statement.read;

import dev.twinbook.finance.statement.EntryKind;
import dev.twinbook.finance.statement.Statement;
import dev.twinbook.finance.statement.StatementFormat;
import dev.twinbook.finance.table.Amounts;
import dev.twinbook.finance.table.DateAndTime;
import dev.twinbook.finance.table.HeadingKeys;
import dev.twinbook.finance.table.TableHeader;
import dev.twinbook.finance.table.TableRow;
import java.math.BigInteger;
import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Stripe's itemized balance reports, with whichever columns the user picked. */
final class StripeReport implements TableLayout {
    private static final String UTC_TIMES = "createdutc effectiveatutc";
    private static final String TIMES = UTC_TIMES + " created effectiveat availableonutc availableon";
    private static final Pattern OUR_METADATA =
            Pattern.compile(".*metadata.*(order|reference).*|(order|reference).*metadata");

    private final TableHeader header;
    private final Conventions conventions;
    private final StatementDraft statement;
    private final int time, id, currency, gross, fee, net, category, payout, source, description, account, lastNeeded;
    private final boolean utc;
    private final List<Integer> ourReferences;
    private final List<Integer> otherReferences;
    private final TotalRow total = new TotalRow();

    StripeReport(TableHeader header, List<TableRow> titles, Conventions conventions) {
        this.header = header;
        this.conventions = conventions;
        this.statement = new StatementDraft(StatementFormat.STRIPE, conventions.currencies());
        conventions.amounts().expectPoint();
        time = header.require(TIMES);
        utc = HeadingKeys.key(header.heading(time)).endsWith("utc");
        id = header.find("balancetransactionid id");
        currency = header.find("currency");
        net = header.find("net");
        fee = header.find("fee");
        gross = net >= 0 && fee >= 0 ? header.find("gross amount") : header.require("gross amount net");
        category = header.find("reportingcategory type");
        payout = header.find("automaticpayoutid payoutid");
        source = header.find("sourceid source");
        description = header.find("description");
        account = header.find("accountid");
        lastNeeded = IntStream.of(time, currency, gross, fee, net).max().orElseThrow();
        ourReferences = IntStream.range(0, header.size())
                .filter(column -> OUR_METADATA
                        .matcher(HeadingKeys.key(header.heading(column)))
                        .matches())
                .boxed()
                // A refund's own reference comes before its payment's.
                .sorted(Comparator.comparing(
                        column -> !HeadingKeys.key(header.heading(column)).startsWith("refund")))
                .toList();
        otherReferences = header.all("sourceid source refundid paymentintentid chargeid invoicenumber");
    }

    static boolean recognises(TableHeader header) {
        return header.has("balancetransactionid")
                || header.has("reportingcategory")
                || (header.has("createdutc") && (header.has("gross") || header.has("net")));
    }

    @Override
    public void read(TableRow row) {
        if (total.takes(row, time)) {
            return;
        }
        header.requireFit(row, lastNeeded);
        DateAndTime booked = conventions.dates().read(row.dateText(time), row.line());
        EntryDraft entry = new EntryDraft(row.line(), utc ? booked.orAt(ZoneOffset.UTC) : booked);
        String code = conventions.currencies().codeOrGiven(row.text(currency), row.line());
        readMoney(row, entry, code);
        entry.kind = kind(row.text(category));
        entry.theirId(row.id(id));
        ourReferences.forEach(column -> entry.reference(row.id(column)));
        entry.settleReference();
        otherReferences.forEach(column -> entry.reference(row.id(column)));
        boolean isPayout = entry.kind == EntryKind.PAYOUT || entry.kind == EntryKind.RETURNED_PAYOUT;
        entry.payout = row.text(payout).isEmpty() && isPayout ? row.text(source) : row.text(payout);
        entry.describe(row.text(description));
        statement.add(statement.section(row.text(account), code), entry);
    }

    private void readMoney(TableRow row, EntryDraft entry, String code) {
        Amounts amounts = conventions.amounts();
        entry.fee = amounts.optional(row, fee, code);
        try {
            entry.amount = gross >= 0
                    ? amounts.read(row, gross, code)
                    : Math.addExact(amounts.read(row, net, code), entry.fee);
            if (net >= 0 && fee < 0) {
                entry.fee = Math.subtractExact(entry.amount, amounts.read(row, net, code));
            } else if (net >= 0) {
                BigInteger left = BigInteger.valueOf(Math.subtractExact(entry.amount, entry.fee));
                statement.checkSum(row.line(), "net", amounts.read(row, net, code), left, code);
            }
        } catch (ArithmeticException e) {
            throw row.fault("the amounts are too large");
        }
    }

    private static EntryKind kind(String category) {
        return switch (category.toLowerCase(Locale.ROOT)) {
            case "charge", "payment" -> EntryKind.PAYMENT;
            case "refund", "payment_refund", "partial_capture_reversal" -> EntryKind.REFUND;
            case "refund_failure" -> EntryKind.RETURNED_REFUND;
            case "dispute" -> EntryKind.CHARGEBACK;
            case "dispute_reversal" -> EntryKind.CHARGEBACK_REVERSAL;
            case "fee", "stripe_fee", "network_cost", "tax" -> EntryKind.FEE;
            case "payout" -> EntryKind.PAYOUT;
            case "payout_reversal", "payout_failure", "payout_cancel" -> EntryKind.RETURNED_PAYOUT;
            default -> EntryKind.OTHER;
        };
    }

    @Override
    public Statement finish() {
        total.found().ifPresent(row -> new BankTotals(conventions, statement).checkColumns(row, gross, fee, net));
        return statement.build();
    }
}
