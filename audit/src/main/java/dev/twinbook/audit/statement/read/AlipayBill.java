package dev.twinbook.audit.statement.read;

import dev.twinbook.audit.statement.Format;
import dev.twinbook.audit.statement.Kind;
import dev.twinbook.audit.statement.Statement;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Alipay's merchant bill (业务明细), whose period and totals stand on lines that start with #. */
final class AlipayBill implements TableLayout {
    private static final String CURRENCY = "CNY";
    private static final Pattern TOTAL = Pattern.compile("(交易|退款)合计: *(\\d{1,18}) *笔(?:[, ]*商家实收\\D*?(-?[\\d.]+) *元)?");

    private final Header header;
    private final Conventions conventions;
    private final Amounts amounts;
    private final StatementDraft statement;
    private final TitleFacts facts;
    private final SectionDraft section;
    private final int time, type, order, theirOrder, refund, amount, received, fee, goods;
    private final Map<String, Tally> receipts = Map.of("交易", new Tally(), "退款", new Tally());
    private boolean awaitsFooter;
    private final boolean framed;
    private int lastLine;

    AlipayBill(Header header, List<Row> titles, Conventions conventions) {
        this.header = header;
        this.conventions = conventions;
        this.amounts = conventions.amounts();
        this.statement = new StatementDraft(Format.ALIPAY, conventions.currencies());
        this.facts = new TitleFacts(titles, conventions);
        this.section = statement.section(facts.account(), CURRENCY);
        amounts.expectPoint();
        time = header.require("完成时间 创建时间");
        type = header.require("业务类型");
        order = header.require("商户订单号 商家订单号");
        amount = header.require("订单金额");
        theirOrder = header.find("支付宝交易号");
        refund = header.find("退款批次号请求号 退款批次号");
        received = header.find("商家实收");
        fee = header.find("服务费");
        goods = header.find("商品名称");
        framed = titles.stream().anyMatch(row -> row.first().startsWith("#支付宝"));
        awaitsFooter = framed;
        lastLine = header.line();
    }

    static boolean recognises(Header header) {
        return header.has("支付宝交易号") && (header.has("订单金额") || header.has("商家实收"));
    }

    @Override
    public void read(Row row) {
        lastLine = row.line();
        boolean comment = row.first().startsWith("#");
        awaitsFooter = framed && !comment;
        if (comment) {
            check(row);
        } else {
            entry(row);
        }
    }

    private void entry(Row row) {
        header.requireFit(row, Math.max(amount, Math.max(fee, refund)));
        Moment booked = conventions.dates().read(row.dateText(time), row.line());
        EntryDraft entry = new EntryDraft(row.line(), booked.orAt(WeChatBill.CHINA));
        entry.amount = amounts.read(row, amount, CURRENCY);
        entry.fee = -amounts.optional(row, fee, CURRENCY);
        String business = row.text(type);
        if (business.equals("退款")) {
            entry.kind = Kind.REFUND;
            entry.amount = -Math.abs(entry.amount);
            entry.reference(row.id(refund));
        } else if (business.equals("交易")) {
            entry.kind = Kind.PAYMENT;
        } else if (business.isEmpty()) {
            throw row.fault("业务类型 is empty, so a payment cannot be told from a refund");
        }
        entry.reference(row.id(order));
        entry.theirId(row.id(theirOrder));
        entry.describe(row.text(goods));
        Tally receipt = receipts.get(business);
        if (receipt != null) {
            receipt.add(Math.abs(received < 0 ? entry.amount : amounts.optional(row, received, CURRENCY)));
        }
        statement.add(section, entry);
    }

    private void check(Row row) {
        Matcher total = TOTAL.matcher(Words.plain(String.join(",", row.filled())));
        if (total.find()) {
            Tally found = Objects.requireNonNull(receipts.get(total.group(1)));
            String what = total.group(1) + "合计";
            statement.checkCount(row.line(), what, Long.parseLong(total.group(2)), found.count());
            if (total.group(3) != null) {
                long stated = MinorUnits.of(total.group(3).replace("-", ""), 2, total.group(3), row.line());
                statement.checkSum(row.line(), what, stated, found.sum(), CURRENCY);
            }
        }
    }

    @Override
    public Statement finish() {
        if (awaitsFooter) {
            statement.discrepancy(lastLine, "the closing # lines are missing, so the bill may be cut short");
        }
        facts.applyTo(section);
        return statement.build();
    }
}
