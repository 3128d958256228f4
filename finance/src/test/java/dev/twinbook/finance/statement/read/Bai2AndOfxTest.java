package dev.twinbook.finance.statement.read;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.twinbook.finance.statement.Section;
import dev.twinbook.finance.statement.Statement;
import dev.twinbook.finance.statement.StatementEntry;
import java.io.IOException;
import java.time.ZoneOffset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class Bai2AndOfxTest extends ReadingTest {
    private static final String BAI2 = """
            01,BANK,US,260304,0600,1,,,2/
            02,US,BANK,1,260303,,CAD,2/
            03,A1,,010,1000,,,015,1250,,/
            88,100,700,2,/
            16,115,500,S,100,200,200,B1,R1,rent 1/2, March/
            88,flat 4/
            16,195,200,D,2,0,100,1,100,B2,,wire
            16, Main Street/
            16,475,450,V,260302,,,R3/
            49,4100,7/
            03,A2,JPY/
            16,698,30,Z,,,/
            49,30,3/
            98,4130,2,12/
            99,4130,1,14/
            """;
    private static final String OFX = """
            OFXHEADER:100
            CHARSET:1252

            <OFX><CCSTMTRS><CURDEF>EUR<CCACCTFROM><ACCTID>A1</CCACCTFROM>
            <BANKTRANLIST><DTSTART>20260301<DTEND>20260304000000
            <STMTTRN><TRNTYPE>DEBIT<DTPOSTED>20260303233000.000[-5:EST]<TRNAMT>-12,50<FITID>B1<NAME>Müller &amp; A&B < C
            <BANKACCTTO><ACCTID>A9</BANKACCTTO></STMTTRN>
            <STMTTRN><DTPOSTED>20260302<TRNAMT>+1,000.00<FITID>B2<REFNUM>R2<MEMO><![CDATA[a > &lt;]]></STMTTRN>
            </BANKTRANLIST><LEDGERBAL><BALAMT>7<DTASOF>20260303</LEDGERBAL></CCSTMTRS></OFX>
            """;

    @ParameterizedTest
    @ValueSource(strings = {"/\n", "/\r\n", "/", "/   ", "\n"})
    void bai2HoweverItsRecordsEnd(String end) throws IOException {
        Statement statement = read(BAI2.replace("/\n", end));

        assertThat(statement.entries())
                .extracting(
                        StatementEntry::amount,
                        StatementEntry::currency,
                        StatementEntry::reference,
                        StatementEntry::description)
                .containsExactly(
                        tuple(500L, "CAD", "R1", "rent 1/2, March flat 4"),
                        tuple(200L, "CAD", "B2", "wire 16, Main Street"),
                        tuple(-450L, "CAD", "R3", ""),
                        tuple(-30L, "JPY", "", ""));
        assertThat(statement.discrepancies()).containsExactly();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            49,30,3  | 49,30,4  | account's number of records
            698,30   | 698,31   | account's control total
            700,2    | 700,3    | number of credits
            4130,2   | 4130,3   | number of accounts
            99,4130  | 99,4131  | file's control total
            16,475   | 16,175   | closing balance
            """)
    void bai2IsCheckedAgainstItsTotals(String right, String wrong, String finding) throws IOException {
        assertThat(read(BAI2.replace(right, wrong)).discrepancies()).anyMatch(found -> found.contains(finding));
    }

    @Test
    void bai2Damage() throws IOException {
        assertThat(read(BAI2.substring(0, BAI2.indexOf("49,30"))).discrepancies())
                .hasSize(3)
                .allMatch(found -> found.contains("cut short"));
        assertRefused(BAI2.replace("475,450", "475,4.50"), "line 9", "minor units");
        assertRefused(BAI2.replace("475,450", "4x5,450"), "line 9", "type code");
        assertRefused(BAI2.replace("475,450", "720,450"), "line 9", "neither");
        assertRefused(BAI2.replace("03,A2,JPY/\n", ""), "line 11", "outside any account");
    }

    @Test
    void bai2SaysWhetherItIsInterim() throws IOException {
        assertThat(read(BAI2).sections()).noneMatch(Section::interim);
        assertThat(read(BAI2.replace("CAD,2", ",3")).sections())
                .extracting(Section::currency, Section::interim)
                .containsExactly(tuple("USD", true), tuple("JPY", true));
    }

    @Test
    void ofxOfEitherVersion() throws IOException {
        String xml = "<?xml version='1.0'?><?OFX OFXHEADER='200'?><!-- a > b -->"
                + OFX.substring(OFX.indexOf("<OFX>")).replaceAll("<(TRNAMT|FITID|CURDEF)>([^<]*)", "$0</$1>");
        for (Statement statement : new Statement[] {read(OFX.getBytes(ISO_8859_1), StatementProfile.NONE), read(xml)}) {
            assertThat(statement.entries())
                    .extracting(
                            StatementEntry::amount,
                            StatementEntry::reference,
                            StatementEntry::description,
                            StatementEntry::offset)
                    .containsExactly(
                            tuple(-1250L, "B1", "Müller & A&B < C", ZoneOffset.ofHours(-5)),
                            tuple(100000L, "R2", "a > &lt;", null));
            assertThat(statement.sections())
                    .extracting(Section::account, Section::currency, Section::closing)
                    .containsExactly(tuple("A1", "EUR", 700L));
            assertThat(statement.discrepancies()).isEmpty();
        }
    }

    @Test
    void ofxDamage() throws IOException {
        assertThat(read(OFX.substring(0, OFX.indexOf("</BANKTRANLIST>"))).discrepancies())
                .hasSize(1);
        assertRefused(OFX.substring(0, OFX.indexOf("<REFNUM>")), "line 8", "cut short");
        assertRefused(OFX.replace("-12,50", "-12x"), "line 6", "'-12x'");
        assertRefused(OFX.replace("<DTPOSTED>20260302", ""), "line 8", "DTPOSTED");
        assertRefused(OFX.replace("CCSTMTRS", "INVSTMTRS"), "line 6", "bank or card");
        assertRefused(OFX.replace("<OFX>", "<!DOCTYPE OFX><OFX>"), "DOCTYPE");
    }
}
