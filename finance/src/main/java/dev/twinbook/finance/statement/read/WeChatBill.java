package dev.twinbook.finance.statement.read;

import dev.twinbook.finance.statement.EntryKind;
import dev.twinbook.finance.statement.Statement;
import dev.twinbook.finance.statement.StatementFormat;
import dev.twinbook.finance.table.Amounts;
import dev.twinbook.finance.table.BadFileException;
import dev.twinbook.finance.table.HeadingKeys;
import dev.twinbook.finance.table.TableHeader;
import dev.twinbook.finance.table.TableRow;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** WeChat Pay's trade bill: headings, rows, the summary's headings, the summary. */
final class WeChatBill implements TableLayout {
    static final ZoneOffset CHINA = ZoneOffset.ofHours(8);

    private static final int FEE_SCALE = 5;

    /** Each heading of the summary, and the column that it adds up. */
    private static final Map<String, String> SUMS = Map.of(
            "应结订单总金额 总交易额", "应结订单金额 总金额",
            "退款总金额 总退款金额", "退款金额",
            "订单总金额", "订单金额",
            "申请退款总金额", "申请退款金额");

    private final TableHeader header;
    private final Conventions conventions;
    private final Amounts amounts;
    private final StatementDraft statement;
    private final int time, status, merchant, currency, order, theirOrder, paid, fee, goods;
    private final int refund, theirRefund, refundAsked, refunded;
    private final List<Integer> refundTimes;
    private final Map<Integer, ExactSum> sums = new HashMap<>();
    private final ExactSum exactFees = new ExactSum();
    private final ExactSum roundedFees = new ExactSum();
    private @Nullable TableHeader summary;
    private boolean summarised;
    private String code = "CNY";
    private int lastLine;

    WeChatBill(TableHeader header, List<TableRow> titles, Conventions conventions) {
        this.header = header;
        this.conventions = conventions;
        this.amounts = conventions.amounts();
        this.statement = new StatementDraft(StatementFormat.WECHAT_PAY, conventions.currencies());
        amounts.expectPoint();
        time = header.require("交易时间");
        status = header.require("交易状态");
        order = header.require("商户订单号");
        paid = header.require("订单金额 总金额 应结订单金额");
        merchant = header.find("商户号");
        currency = header.find("货币种类");
        theirOrder = header.find("微信订单号");
        fee = header.find("手续费");
        goods = header.find("商品名称");
        refund = header.find("商户退款单号");
        theirRefund = header.find("微信退款单号");
        refundAsked = header.find("申请退款金额");
        refunded = header.find("退款金额");
        refundTimes = header.all("退款成功时间 退款申请时间");
        SUMS.values().stream()
                .map(header::find)
                .filter(column -> column >= 0)
                .forEach(column -> sums.put(column, new ExactSum()));
        lastLine = header.line();
    }

    static boolean recognises(TableHeader header) {
        return header.has("微信订单号") || (header.has("公众账号id") && header.has("商户订单号"));
    }

    @Override
    public void read(TableRow row) {
        lastLine = row.line();
        if (summarised) {
            throw row.fault("a row follows the summary, which ends a bill");
        } else if (summary != null) {
            check(summary, row);
            summarised = true;
        } else if (!HeadingKeys.hasDigit(row.text(time)) && row.filled().contains("总交易单数")) {
            summary = new TableHeader(row, conventions.currencies());
        } else {
            entry(row);
        }
    }

    private void entry(TableRow row) {
        header.requireFit(row, header.size());
        code = row.text(currency).isEmpty() ? "CNY" : conventions.currencies().code(row.text(currency), row.line());
        EntryDraft entry = switch (row.text(status).toUpperCase(Locale.ROOT)) {
            case "SUCCESS" -> payment(row);
            case "REFUND", "REVOKED" -> refund(row);
            default ->
                throw row.fault(
                        "交易状态 is " + BadFileException.quote(row.text(status)) + ", not SUCCESS, REFUND or REVOKED");
        };
        entry.reference(row.id(order));
        entry.theirId(row.id(theirOrder));
        entry.describe(row.text(goods));
        if (!row.text(fee).isEmpty()) {
            long exact = amounts.read(row, fee, code, FEE_SCALE);
            entry.fee = rounded(BigInteger.valueOf(exact)).longValueExact();
            exactFees.add(exact);
            roundedFees.add(entry.fee);
        }
        sums.forEach((column, sum) -> sum.add(amounts.optional(row, column, code)));
        statement.add(statement.section(row.text(merchant), code), entry);
    }

    private EntryDraft payment(TableRow row) {
        EntryDraft entry = begin(row, time, EntryKind.PAYMENT);
        entry.amount = amounts.read(row, paid, code);
        return entry;
    }

    /** In a bill of refunds alone, 交易时间 is the original payment's. */
    private EntryDraft refund(TableRow row) {
        int when = refundTimes.stream()
                .filter(column -> !row.text(column).isEmpty())
                .findFirst()
                .orElse(time);
        EntryDraft entry = begin(row, when, EntryKind.REFUND);
        long asked = amounts.optional(row, refundAsked, code);
        entry.amount = -Math.abs(asked != 0 ? asked : amounts.read(row, refunded, code));
        entry.reference(row.id(refund));
        entry.theirId(row.id(theirRefund));
        return entry;
    }

    private EntryDraft begin(TableRow row, int when, EntryKind kind) {
        EntryDraft entry = new EntryDraft(
                row.line(),
                conventions.dates().read(row.dateText(when), row.line()).orAt(CHINA));
        entry.kind = kind;
        return entry;
    }

    private BigInteger rounded(BigInteger exactFee) {
        return new BigDecimal(exactFee, FEE_SCALE)
                .setScale(conventions.currencies().scale(code), RoundingMode.HALF_UP)
                .unscaledValue();
    }

    private void check(TableHeader headings, TableRow row) {
        statement.checkCount(
                row.line(), "总交易单数", amounts.read(row, headings.require("总交易单数"), code, 0), statement.entries());
        new TreeMap<>(SUMS).forEach((total, column) -> {
            int stated = headings.find(total);
            ExactSum sum = sums.get(header.find(column));
            if (stated >= 0 && sum != null) {
                statement.checkSum(
                        row.line(), headings.heading(stated), amounts.read(row, stated, code), sum.sum(), code);
            }
        });
        int fees = headings.find("手续费总金额");
        if (fees >= 0 && fee >= 0) {
            BigInteger stated = rounded(BigInteger.valueOf(amounts.read(row, fees, code, FEE_SCALE)));
            if (!stated.equals(roundedFees.sum())) {
                statement.checkSum(row.line(), "手续费总金额", stated.longValueExact(), rounded(exactFees.sum()), code);
            }
        }
    }

    @Override
    public Statement finish() {
        if (!summarised) {
            statement.discrepancy(lastLine, "the summary (总交易单数) is missing, so the bill may be cut short");
        }
        return statement.build();
    }
}
