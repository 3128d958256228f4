package dev.twinbook.audit.statement.read;

import dev.twinbook.audit.statement.Format;
import dev.twinbook.audit.statement.Kind;
import dev.twinbook.audit.statement.Statement;
import java.math.BigInteger;
import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Stripe's itemized balance reports, with whichever columns the user picked. */
final class StripeReport implements TableLayout {
    private static final String UTC_TIMES = "createdutc effectiveatutc";
    private static final String TIMES = UTC_TIMES + " created effectiveat availableonutc availableon";
    private static final Pattern OUR_METADATA =
            Pattern.compile(".*metadata.*(order|reference).*|(order|reference).*metadata");

    private final Header header;
    private final Conventions conventions;
    private final StatementDraft statement;
    private final int time, id, currency, gross, fee, net, category, payout, source, description, account, lastNeeded;
    private final boolean utc;
    private final List<Integer> ourReferences;
    private final List<Integer> otherReferences;
    private @Nullable Row total;

    StripeReport(Header header, List<Row> titles, Conventions conventions) {
        this.header = header;
        this.conventions = conventions;
        this.statement = new StatementDraft(Format.STRIPE, conventions.currencies());
        conventions.amounts().expectPoint();
        time = header.require(TIMES);
        utc = Words.key(header.heading(time)).endsWith("utc");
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
                .filter(column ->
                        OUR_METADATA.matcher(Words.key(header.heading(column))).matches())
                .boxed()
                // A refund's own reference comes before its payment's.
                .sorted(Comparator.comparing(
                        column -> !Words.key(header.heading(column)).startsWith("refund")))
                .toList();
        otherReferences = header.all("sourceid source refundid paymentintentid chargeid invoicenumber");
    }

    static boolean recognises(Header header) {
        return header.has("balancetransactionid")
                || header.has("reportingcategory")
                || (header.has("createdutc") && (header.has("gross") || header.has("net")));
    }

    @Override
    public void read(Row row) {
        if (total != null) {
            throw row.fault("a row follows the total, which ends a report");
        }
        if (!Words.hasDigit(row.text(time)) && BankTotals.isTotal(row.first())) {
            total = row;
            return;
        }
        header.requireFit(row, lastNeeded);
        Moment booked = conventions.dates().read(row.dateText(time), row.line());
        EntryDraft entry = new EntryDraft(row.line(), utc ? booked.orAt(ZoneOffset.UTC) : booked);
        String code = conventions.currencies().codeOrGiven(row.text(currency), row.line());
        readMoney(row, entry, code);
        entry.kind = kind(row.text(category));
        entry.theirId(row.id(id));
        ourReferences.forEach(column -> entry.reference(row.id(column)));
        entry.settleReference();
        otherReferences.forEach(column -> entry.reference(row.id(column)));
        entry.payout = row.text(payout).isEmpty() && entry.kind == Kind.PAYOUT ? row.text(source) : row.text(payout);
        entry.describe(row.text(description));
        statement.add(statement.section(row.text(account), code), entry);
    }

    private void readMoney(Row row, EntryDraft entry, String code) {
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

    private static Kind kind(String category) {
        return switch (category.toLowerCase(Locale.ROOT)) {
            case "charge", "payment" -> Kind.PAYMENT;
            case "refund", "payment_refund", "partial_capture_reversal" -> Kind.REFUND;
            case "dispute", "dispute_reversal" -> Kind.CHARGEBACK;
            case "fee", "stripe_fee", "network_cost", "tax" -> Kind.FEE;
            case "payout", "payout_reversal", "payout_failure", "payout_cancel" -> Kind.PAYOUT;
            default -> Kind.OTHER;
        };
    }

    @Override
    public Statement finish() {
        if (total != null) {
            new BankTotals(conventions, statement).checkColumns(total, gross, fee, net);
        }
        return statement.build();
    }
}
