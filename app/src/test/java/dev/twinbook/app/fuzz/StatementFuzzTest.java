package dev.twinbook.app.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.twinbook.finance.statement.Statement;
import dev.twinbook.finance.statement.read.StatementFile;
import dev.twinbook.finance.statement.read.StatementProfile;
import dev.twinbook.finance.table.BadFileException;
import dev.twinbook.ledger.command.Currencies;
import dev.twinbook.schemas.json.Json;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class StatementFuzzTest {
    private static final String CAMT = """
            <Document xmlns="urn:iso:std:iso:20022:tech:xsd:camt.053.001.08"><BkToCstmrStmt><Stmt>
            <FrToDt><FrDtTm>2026-01-02T00:00:00</FrDtTm><ToDtTm>2026-01-02T23:59:59</ToDtTm></FrToDt>
            <Acct><Id><IBAN>A1</IBAN></Id><Ccy>EUR</Ccy></Acct>
            <Bal><Tp><CdOrPrtry><Cd>PRCD</Cd></CdOrPrtry></Tp><Amt Ccy="EUR">600</Amt><CdtDbtInd>CRDT</CdtDbtInd></Bal>
            <Bal><Tp><CdOrPrtry><Cd>CLBD</Cd></CdOrPrtry></Tp><Amt Ccy="EUR">90</Amt><CdtDbtInd>CRDT</CdtDbtInd></Bal>
            <TxsSummry><TtlNtries><NbOfNtries>1</NbOfNtries><Sum>510</Sum></TtlNtries></TxsSummry>
            <Ntry><Amt Ccy="EUR">510.00</Amt><CdtDbtInd>DBIT</CdtDbtInd><BookgDt><DtTm>2026-01-02T23:30:00-05:00</DtTm>
            </BookgDt><NtryDtls><TxDtls><Refs><EndToEndId>E1</EndToEndId></Refs><Amt Ccy="EUR">500</Amt>
            <Chrgs><Amt Ccy="EUR">10</Amt></Chrgs></TxDtls></NtryDtls></Ntry></Stmt></BkToCstmrStmt></Document>
            """;
    private static final String WECHAT = """
            交易时间,微信订单号,商户订单号,交易状态,应结订单金额,商户退款单号,退款金额,手续费,订单金额
            `2026-03-13 10:00:00,`42001,`O1,`SUCCESS,`9.00,`0,`0.00,`0.06000,`10.00
            `2026-03-13 11:00:00,`42001,`O1,`REFUND,`0.00,`R1,`4.00,`-0.02000,`0.00
            总交易单数,应结订单总金额,退款总金额,手续费总金额
            `2.0,`9.00,`4.00,`0.04
            """;
    private static final String ALIPAY = """
            #账号：[2088]
            #起始日期：[2026年03月13日 00:00:00]   终止日期：[2026年03月14日 00:00:00]
            支付宝交易号,商户订单号,业务类型,完成时间,订单金额（元）,退款批次号/请求号,服务费（元）
            2026\t,O1\t,交易\t,2026-03-13 10:00:00,10.00,\t,-0.06
            2026\t,O1\t,退款\t,2026-03-13 11:00:00,-4.00,R1\t,0.02
            #退款合计：1笔，商家实收退款共-4.00元，商家优惠退款共0.00元
            """;
    private static final String MARKED = """
            Date;Amount;Dr/Cr;Currency;Reference;Balance
            13.03.2026;1.234,56;CR;EUR;A;1.234,56
            14 Mar 2026 10:00;4,56;DR;EUR;B;1.230,00
            """;
    private static final String MT942 = """
            :20:R
            :25:A1
            :28C:7/1
            :34F:EUR0,
            :13D:2603031200+0100
            :61:260303C7,NTRFR1//B1
            :86:159?20EREF+E1
            :90C:1EUR7,
            """;
    private static final String BAI2 = """
            01,BANK,US,260304,0600,1,,,2/
            02,US,BANK,1,260303,,CAD,2/ 03,A1,,010,0,,,100,700,2,V,260303,/
            16,115,500,S,100,200,200,B1,R1,rent 1/2/
            88,flat 4/
            16,195,200,D,1,0,200,B2,,wire
            49,1400,5/
            98,1400,1,7/
            99,1400,1,9/
            """;
    private static final String OFX = """
            <?xml version="1.0" encoding="windows-1250"?><!-- c --><OFX><STMTRS><CURDEF>EUR<ACCTID>A1
            <DTSTART>20260301<DTEND>20260303<STMTTRN><DTPOSTED>20260303233000.000[-5.30:X]<TRNAMT>-1,012.50</TRNAMT>
            <FITID>B1<NAME>&amp;&#65;&#x42;<MEMO><![CDATA[a]]></STMTTRN>
            <LEDGERBAL><BALAMT>7<DTASOF>20260303</LEDGERBAL></STMTRS></OFX>
            """;
    private static final String ADYEN = """
            Type,Psp Reference,Creation Date,TimeZone,Gross Currency,Gross Credit (GC),Net Currency,Net Debit (NC),\
            Net Credit (NC),Markup (NC),Batch Number
            Settled,P1,2026-03-03 23:00:00,PST,JPY,1500,USD,"",9.5000E+02,.11,4
            MerchantPayout,,2026-03-04 02:00:00,PST,,,USD,950.00,,,4
            """;
    private static final String PAYPAL = """
            SH,2026/03/03 00:00:00 -0800,2026/03/03 23:59:59 -0800,A1
            CH,Transaction Completion Date,Transaction Debit or Credit,Gross Transaction Amount,\
            Gross Transaction Currency,Fee Debit or Credit,Fee Amount
            SB,2026/03/03 23:31:39 -0800,CR,5200,JPY,DR,200
            SF,JPY,5200,0,0,200,CR,0,CR,5000,1
            SC,1
            """;
    private static final String SHEET = """
            <worksheet><sheetData><row r="1"><c r="A1" t="s"><v>0</v></c><c r="B1" t="s"><v>1</v></c>
            <c r="C1" t="inlineStr"><is><t>Currency</t></is></c></row>
            <row r="2"><c r="A2"><v>46094.5</v></c><c r="B2"><f>1+1</f><v>12.5</v></c>
            <c r="C2" t="inlineStr"><is><t>EUR</t></is></c></row></sheetData></worksheet>
            """;
    private static final Map<String, String> AROUND_SHEET = Map.of(
            "[Content_Types].xml",
            """
            <Types><Override PartName="/xl/workbook.xml"
            ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.sheet.main+xml"/>
            <Override PartName="/xl/sharedStrings.xml"
            ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"/></Types>
            """,
            "xl/workbook.xml",
            """
            <workbook xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships">
            <sheets><sheet name="S" sheetId="1" r:id="r1"/></sheets></workbook>
            """,
            "xl/_rels/workbook.xml.rels",
            "<Relationships><Relationship Id='r1' Target='sheet1.xml'/></Relationships>",
            "xl/sharedStrings.xml",
            "<sst><si><t>Date</t></si><si><t>Amount</t></si></sst>");

    private final Currencies currencies = new Currencies(Map.of());
    private final Path file;

    StatementFuzzTest(@TempDir Path folder) {
        file = folder.resolve("statement");
    }

    @Test
    void texts() throws Exception {
        List<byte[]> sound = new ArrayList<>(List.of(
                CAMT.getBytes(UTF_8), WECHAT.getBytes(UTF_8), ALIPAY.getBytes("GB18030"), MARKED.getBytes(UTF_8)));
        for (String example : List.of("bank.csv", "bank.sta", "stripe.csv")) {
            sound.add(Files.readAllBytes(Path.of("../examples/statements", example)));
        }
        Fuzzer.run(1_500, sound, this::takes);
    }

    @Test
    void interimReportsAndSettlements() throws Exception {
        List<byte[]> sound = Stream.of(MT942, BAI2, OFX, ADYEN, PAYPAL, CAMT.replace("Stmt>", "Ntfctn>"))
                .map(text -> text.getBytes(UTF_8))
                .toList();
        Fuzzer.run(2_000, sound, this::takes);
    }

    @Test
    void archives() throws Exception {
        ByteArrayOutputStream gzip = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(gzip)) {
            out.write(WECHAT.getBytes(UTF_8));
        }
        byte[] zip = zip(Map.of("read-me.txt", "hello"), "bill.csv", ALIPAY.getBytes("GB18030"));
        Fuzzer.run(300, List.of(gzip.toByteArray(), zip, workbook(SHEET.getBytes(UTF_8))), this::takes);
    }

    @Test
    void anUnknownWayOfPackingIsRefused() throws IOException {
        String deflated = new String(zip(Map.of(), "bill.csv", MARKED.getBytes(UTF_8)), ISO_8859_1);
        byte[] lzma = deflated.getBytes(ISO_8859_1);
        lzma[deflated.indexOf("PK\1\2") + 10] = 14;

        assertThat(takes(deflated.getBytes(ISO_8859_1))).isTrue();
        assertThat(takes(lzma)).isFalse();
    }

    @Test
    void sheetsInSoundArchives() throws Exception {
        Fuzzer.run(200, List.of(SHEET.getBytes(UTF_8)), sheet -> takes(workbook(sheet)));
    }

    private boolean takes(byte[] input) throws IOException {
        try {
            Statement statement = StatementFile.read(Files.write(file, input), StatementProfile.NONE, currencies);
            return !Json.write(statement).isEmpty();
        } catch (BadFileException refusal) {
            return false;
        }
    }

    private static byte[] workbook(byte[] sheet) throws IOException {
        return zip(AROUND_SHEET, "xl/sheet1.xml", sheet);
    }

    private static byte[] zip(Map<String, String> others, String name, byte[] content) throws IOException {
        Map<String, byte[]> members = new TreeMap<>(Map.of(name, content));
        others.forEach((other, text) -> members.put(other, text.getBytes(UTF_8)));
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(packed)) {
            for (Map.Entry<String, byte[]> member : members.entrySet()) {
                ZipEntry entry = new ZipEntry(member.getKey());
                entry.setTime(0);
                zip.putNextEntry(entry);
                zip.write(member.getValue());
            }
        }
        return packed.toByteArray();
    }
}
