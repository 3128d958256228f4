package dev.twinbook.finance.statement.read;

import dev.twinbook.finance.statement.EntryKind;
import dev.twinbook.finance.statement.Statement;
import dev.twinbook.finance.statement.StatementFormat;
import dev.twinbook.finance.table.Amounts;
import dev.twinbook.finance.table.DateAndTime;
import dev.twinbook.finance.table.HeadingKeys;
import dev.twinbook.finance.table.MinorUnits;
import dev.twinbook.finance.table.TableHeader;
import dev.twinbook.finance.table.TableRow;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Alipay's merchant bill (业务明细), whose period and totals stand on lines that start with #. */
final class AlipayBill implements TableLayout {
    private static final String CURRENCY = "CNY";
    private static final Pattern TOTAL = Pattern.compile("(交易|退款)合计: *(\\d{1,18}) *笔(?:[, ]*商家实收\\D*?(-?[\\d.]+) *元)?");

    private final TableHeader header;
    private final Conventions conventions;
    private final Amounts amounts;
    private final StatementDraft statement;
    private final TitleFacts facts;
    private final SectionDraft section;
    private final int time, type, order, theirOrder, refund, amount, received, fee, goods;
    private final Map<String, ExactSum> receipts = Map.of("交易", new ExactSum(), "退款", new ExactSum());
    private boolean awaitsFooter;
    private final boolean framed;
    private int lastLine;

    AlipayBill(TableHeader header, List<TableRow> titles, Conventions conventions) {
        this.header = header;
        this.conventions = conventions;
        this.amounts = conventions.amounts();
        this.statement = new StatementDraft(StatementFormat.ALIPAY, conventions.currencies());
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

    static boolean recognises(TableHeader header) {
        return header.has("支付宝交易号") && (header.has("订单金额") || header.has("商家实收"));
    }

    @Override
    public void read(TableRow row) {
        lastLine = row.line();
        boolean comment = row.first().startsWith("#");
        awaitsFooter = framed && !comment;
        if (comment) {
            check(row);
        } else {
            entry(row);
        }
    }

    private void entry(TableRow row) {
        header.requireFit(row, Math.max(amount, Math.max(fee, refund)));
        DateAndTime booked = conventions.dates().read(row.dateText(time), row.line());
        EntryDraft entry = new EntryDraft(row.line(), booked.orAt(WeChatBill.CHINA));
        entry.amount = amounts.read(row, amount, CURRENCY);
        entry.fee = -amounts.optional(row, fee, CURRENCY);
        String business = row.text(type);
        if (business.equals("退款")) {
            entry.kind = EntryKind.REFUND;
            entry.amount = -Math.abs(entry.amount);
            entry.reference(row.id(refund));
        } else if (business.equals("交易")) {
            entry.kind = EntryKind.PAYMENT;
        } else if (business.isEmpty()) {
            throw row.fault("业务类型 is empty, so a payment cannot be told from a refund");
        }
        entry.reference(row.id(order));
        entry.theirId(row.id(theirOrder));
        entry.describe(row.text(goods));
        ExactSum receipt = receipts.get(business);
        if (receipt != null) {
            receipt.add(Math.abs(received < 0 ? entry.amount : amounts.optional(row, received, CURRENCY)));
        }
        statement.add(section, entry);
    }

    private void check(TableRow row) {
        Matcher total = TOTAL.matcher(HeadingKeys.plain(String.join(",", row.filled())));
        if (total.find()) {
            ExactSum found = Objects.requireNonNull(receipts.get(total.group(1)));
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
