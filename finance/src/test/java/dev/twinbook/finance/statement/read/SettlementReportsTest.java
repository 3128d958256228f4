package dev.twinbook.finance.statement.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.twinbook.finance.statement.EntryKind;
import dev.twinbook.finance.statement.OriginalAmount;
import dev.twinbook.finance.statement.Statement;
import dev.twinbook.finance.statement.StatementEntry;
import java.io.IOException;
import java.time.ZoneOffset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettlementReportsTest extends ReadingTest {
    private static final String ADYEN = """
            Type,Psp Reference,Merchant Reference,Modification Reference,Creation Date,TimeZone,Gross Currency,\
            Gross Debit (GC),Gross Credit (GC),Net Currency,Net Debit (NC),Net Credit (NC),Commission (NC),\
            Markup (NC),Scheme Fees (NC),Interchange (NC),Batch Number
            Settled,P1,O1,M1,2026-03-03 23:00:00,PST,USD,"",10.00,USD,"",9.70,"",.11,0.04,0.15,41
            Settled,P2,O2,M2,2026-03-03 23:10:00,PST,JPY,,1500.00,USD,,9.5,0.5,,,,41
            Chargeback,P1,O1,M3,2026-03-04 01:00:00,PST,USD,10.00,,USD,12.00,,2.00,,,,41
            Fee,,,Transaction fees,2026-03-04 02:00:00,PST,,,,USD,0.20,,,,,,41
            MerchantPayout,,,"TX1 batch 41, Shop",2026-03-04 02:00:00,PST,,,,USD,7.00,,,,,,41
            """;
    private static final String PAYPAL = """
            "RH",2026/03/04 02:00:00 -0800,"A","ACC",009,
            "FH",01
            "SH",2026/03/03 00:00:00 -0800,2026/03/03 23:59:59 -0800,"ACC",""
            "CH","Transaction ID","Invoice ID","Transaction Event Code","Transaction Completion Date",\
            "Transaction  Debit or Credit","Gross Transaction Amount","Gross Transaction Currency",\
            "Fee Debit or Credit","Fee Amount"
            "SB","X1","O1","T0006",2026/03/03 23:31:39 -0800,"CR",5200,"USD","DR",225
            "SB","X2","O1","T1107",2026/03/03 23:32:39 -0800,"DR",1000,"USD","CR",30
            "SB","X3","","T1202",2026/03/03 23:33:39 -0800,"CR",150000,"JPY","",
            "SF","USD",5200,1000,30,225,"DR",5,"CR",4000,"DR",5,"CR",4000,2
            "SC",3
            "RF","JPY",150000,0,0,0
            "FF",3
            """;

    @Test
    void adyenEntriesAreTheNetPlusTheFees() throws IOException {
        Statement statement = read(ADYEN);

        assertThat(statement.entries())
                .extracting(
                        StatementEntry::amount, StatementEntry::fee, StatementEntry::reference, StatementEntry::kind)
                .containsExactly(
                        tuple(1000L, 30L, "O1", EntryKind.PAYMENT),
                        tuple(1000L, 50L, "O2", EntryKind.PAYMENT),
                        tuple(-1000L, 200L, "O1", EntryKind.CHARGEBACK),
                        tuple(-20L, 0L, "", EntryKind.FEE),
                        tuple(-700L, 0L, "", EntryKind.PAYOUT));
        assertThat(statement.entries().get(1).original()).isEqualTo(new OriginalAmount(1500, "JPY"));
        assertThat(statement.entries().get(0).offset()).isEqualTo(ZoneOffset.ofHours(-8));
        assertThat(statement.sections().get(0).number()).isEqualTo(41);
        assertThat(statement.discrepancies()).isEmpty();
        assertThat(statement.notes()).isEmpty();
    }

    @Test
    void adyenIsCheckedAgainstItsGrossAmountsAndItsPayout() throws IOException {
        Statement statement = read(ADYEN.replace("9.70", "9.71"));

        assertThat(statement.discrepancies()).singleElement().asString().contains("line 2", "gross");
        assertThat(statement.notes()).singleElement().asString().contains("0.01 USD");
    }

    @Test
    void payPalAmountsAreHundredthsInEveryCurrency() throws IOException {
        Statement statement = read(PAYPAL);

        assertThat(statement.entries())
                .extracting(
                        StatementEntry::amount, StatementEntry::fee, StatementEntry::reference, StatementEntry::kind)
                .containsExactly(
                        tuple(5200L, 225L, "O1", EntryKind.PAYMENT),
                        tuple(-1000L, -30L, "O1", EntryKind.REFUND),
                        tuple(1500L, 0L, "X3", EntryKind.CHARGEBACK_REVERSAL));
        assertThat(statement.accounts()).containsExactly("ACC");
        assertThat(statement.sections().get(0).opening()).isEqualTo(-5);
        assertThat(statement.discrepancies()).isEmpty();
        assertRefused(PAYPAL.replace("\"DR\",1000", "\"\",1000"), "line 6", "CR or DR");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            5200,1000 | 5200,1001 | sum of debits
            30,225    | 30,226    | sum of fees
            ,4000     | ,4001     | closing balance
            4000,2    | 4000,3    | rows in USD
            FF",3     | FF",4     | number of rows
            150000,0  | 160000,0  | sum of credits
            """)
    void payPalIsCheckedAgainstItsFooters(String right, String wrong, String finding) throws IOException {
        assertThat(read(PAYPAL.replace(right, wrong)).discrepancies())
                .singleElement()
                .asString()
                .contains(finding);
    }
}
