package dev.twinbook.finance.statement.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.twinbook.finance.statement.EntryKind;
import dev.twinbook.finance.statement.Statement;
import dev.twinbook.finance.statement.StatementEntry;
import dev.twinbook.finance.table.SourceText;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;

class ProcessorBillsTest extends ReadingTest {
    private static final String WECHAT = "交易时间,微信订单号,商户订单号,交易状态,应结订单金额,商户退款单号,退款金额,手续费,订单金额\n";
    private static final String ROWS = """
            `2026-03-13 10:00:00,`42001,`O1,`SUCCESS,`9.00,`0,`0.00,`0.06000,`10.00
            `2026-03-13 11:00:00,`42001,`O1,`REFUND,`0.00,`R1,`4.00,`-0.02000,`0.00
            """;
    private static final String SUMMARY = "总交易单数,应结订单总金额,退款总金额,手续费总金额\n";

    private static void assertPaymentAndRefund(Statement statement) {
        assertThat(statement.entries())
                .extracting(
                        StatementEntry::reference,
                        StatementEntry::amount,
                        StatementEntry::fee,
                        StatementEntry::kind,
                        StatementEntry::otherReferences)
                .containsExactly(
                        tuple("O1", 1000L, 6L, EntryKind.PAYMENT, List.of()),
                        tuple("R1", -400L, -2L, EntryKind.REFUND, List.of("O1")));
        assertThat(statement.discrepancies()).isEmpty();
    }

    @Test
    void weChatGzipped() throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(packed)) {
            out.write(
                    ("\uFEFF" + WECHAT + ROWS + SUMMARY + "`2.0,`9.00,`4.00,`0.04\n").getBytes(StandardCharsets.UTF_8));
        }
        assertPaymentAndRefund(read(packed.toByteArray(), StatementProfile.NONE));
    }

    @Test
    void weChatSummaryIsChecked() throws IOException {
        Statement empty = read(WECHAT + SUMMARY + "`0,`0.00,`0.00,`0.00000");
        assertThat(empty.entries()).isEmpty();
        assertThat(empty.discrepancies()).isEmpty();
        assertThat(read(WECHAT + ROWS + SUMMARY + "`3,`9.01,`4.00,`0.04").discrepancies())
                .hasSize(2);
        assertThat(read(WECHAT + ROWS).discrepancies())
                .singleElement()
                .asString()
                .contains("cut short");
        assertRefused(WECHAT + ROWS.replace("`42001", "4.2E+27"), "line 2", "4.2E+27");
    }

    @Test
    void alipayZippedBesideItsSummary() throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(packed, SourceText.GB18030)) {
            zip.putNextEntry(new ZipEntry("业务明细(汇总).csv"));
            zip.write("#支付宝业务汇总查询\n门店编号,订单金额（元）\n合计,6.00\n".getBytes(SourceText.GB18030));
            zip.putNextEntry(new ZipEntry("业务明细.csv"));
            zip.write("""
                    #账号：[2088]
                    #起始日期：[2026年03月13日 00:00:00]   终止日期：[2026年03月14日 00:00:00]
                    支付宝交易号,商户订单号,业务类型,完成时间,订单金额（元）,退款批次号/请求号,服务费（元）
                    2026\t,O1\t,交易\t,2026-03-13 10:00:00,10.00,\t,-0.06
                    2026\t,O1\t,退款\t,2026-03-13 11:00:00,-4.00,R1\t,0.02
                    #退款合计：1笔，商家实收退款共-4.00元，商家优惠退款共0.00元
                    """.getBytes(SourceText.GB18030));
        }
        Statement statement = read(packed.toByteArray(), StatementProfile.NONE);
        assertPaymentAndRefund(statement);
        assertThat(statement.accounts()).containsExactly("2088");
        assertThat(statement.sections().get(0).to()).isEqualTo("2026-03-13");
    }

    @Test
    void stripeIsInMajorUnits() throws IOException {
        Statement statement = read("""
                balance_transaction_id,created_utc,currency,gross,fee,net,reporting_category,automatic_payout_id
                txn_1,2026-03-13 09:30:00,jpy,200,7,193,charge,po_1
                txn_2,2026-03-13 09:31:00,kwd,-1.234,0,-1.235,refund,po_2
                """);
        assertThat(statement.entries())
                .extracting(
                        StatementEntry::amount, StatementEntry::fee, StatementEntry::currency, StatementEntry::payout)
                .containsExactly(tuple(200L, 7L, "JPY", "po_1"), tuple(-1234L, 0L, "KWD", "po_2"));
        assertThat(statement.discrepancies()).singleElement().asString().startsWith("line 3");
    }
}
