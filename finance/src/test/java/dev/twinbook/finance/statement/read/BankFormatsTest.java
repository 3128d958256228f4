package dev.twinbook.finance.statement.read;

import static org.assertj.core.api.Assertions.assertThat;

import dev.twinbook.finance.statement.Statement;
import dev.twinbook.finance.statement.StatementEntry;
import java.io.IOException;
import java.time.LocalDate;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BankFormatsTest extends ReadingTest {
    private static String mt940(String entries, String closing) {
        return "Text before\n:20:S\n:25:A1\n:60F:C251230EUR0,\n" + entries + "\n:62F:" + closing + "\n";
    }

    private static String camt(String version, String body) {
        return "<Document xmlns='urn:iso:std:iso:20022:tech:xsd:camt.053.001." + version + "'><BkToCstmrStmt><Stmt>"
                + "<Acct><Id><IBAN>A1</IBAN></Id></Acct>" + body + "</Stmt></BkToCstmrStmt></Document>";
    }

    private static String balance(String code, String amount) {
        return "<Bal><Tp><CdOrPrtry><Cd>" + code + "</Cd></CdOrPrtry></Tp><Amt Ccy='EUR'>" + amount
                + "</Amt><CdtDbtInd>CRDT</CdtDbtInd></Bal>";
    }

    private static String debit(String amount, String more) {
        return "<Ntry><Amt Ccy='EUR'>" + amount + "</Amt><CdtDbtInd>DBIT</CdtDbtInd><RvslInd>true</RvslInd>"
                + "<BookgDt><DtTm>2026-01-02T23:30:00-05:00</DtTm></BookgDt><NtryDtls>" + more + "</NtryDtls></Ntry>";
    }

    private static String detail(String amount, String more) {
        return "<TxDtls><AmtDtls><TxAmt><Amt Ccy='EUR'>" + amount + "</Amt></TxAmt></AmtDtls>" + more + "</TxDtls>";
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            2601021231C5,00 | 2025-12-31 | 500
            2512310102RC5,  | 2026-01-02 | -500
            260102RD500     | 2026-01-02 | 50000
            260230CR0,      | 2026-02-28 | 0
            260102DR5,1     | 2026-01-02 | -510
            """)
    void mt940DatesAndMarks(String start, LocalDate date, long amount) throws IOException {
        StatementEntry entry = read(mt940(":61:" + start + "NTRFR1//B1", "C260102EUR0,"))
                .entries()
                .get(0);
        assertThat(List.of(entry.date(), entry.amount(), entry.reference(), entry.theirId()))
                .containsExactly(date, amount, "R1", "B1");
    }

    @Test
    void mt940WrappedTextAndSeveralAccounts() throws IOException {
        String one = mt940(":61:260102C5,NTRFNONREF\n:86:at 12\n:08 and\n-123\n:20:15 EREF+E1", "C260102EUR5,");
        Statement statement = read(one + one.replace("A1", "A2"));
        assertThat(statement.accounts()).containsExactly("A1", "A2");
        assertThat(statement.discrepancies()).isEmpty();
        assertThat(statement.entries().get(0).description()).isEqualTo("at 12 :08 and -123 :20:15 EREF+E1");
        assertThat(statement.entries().get(0).reference()).isEqualTo("E1");
        assertThat(read(one.replace("EUR5,", "EUR6,")).discrepancies()).hasSize(1);
        assertRefused(one.replace("C5,N", "C5,OON"), "line 5", "unreadable");
    }

    @ParameterizedTest
    @ValueSource(strings = {"02", "04", "08", "10"})
    void camtKeepsDetailsOnlyWhereTheyAddUp(String version) throws IOException {
        Statement statement = read(camt(
                version,
                balance("PRCD", "1000")
                        + balance("CLBD", "90")
                        + debit("300.00", detail("200.00", "") + detail("100.00", ""))
                        + debit("510", detail("500", "<Chrgs><Amt Ccy='EUR'>10</Amt></Chrgs>"))
                        + debit("100", detail("60", "") + detail("30", ""))));
        assertThat(amounts(statement)).containsExactly(-30000L, -51000L, -10000L);
        assertThat(statement.entries())
                .map(entry ->
                        entry.details().stream().map(StatementEntry::amount).toList())
                .containsExactly(List.of(-20000L, -10000L), List.of(-50000L, -1000L), List.of());
        assertThat(statement.entries().get(0).date()).isEqualTo("2026-01-02");
        assertThat(statement.sections().get(0).opening()).isEqualTo(100000);
        assertThat(statement.discrepancies()).isEmpty();
    }

    @Test
    void camtRefusesEntitiesAndDamage() {
        assertRefused("<!DOCTYPE Document [<!ENTITY a '1'>]>" + camt("02", debit("&a;", "")), "entities");
        assertRefused(camt("02", debit("1x", "")), "line 1", "'1x'");
        assertRefused(camt("02", debit("1", "")).replace("</Document>", ""), "malformed");
    }

    @Test
    void camtBoundsEachEntryAndNotTheirSum() throws IOException {
        String comment = "<!--" + "x".repeat(33 << 20) + "-->";

        assertThat(amounts(read(camt("02", debit("1", comment) + debit("2", comment)))))
                .containsExactly(-100L, -200L);
        assertRefused(camt("02", debit("1", comment + comment)), "over 64 MiB");

        String many = "<a/>".repeat(800_000);
        assertThat(amounts(read(camt("02", debit("1", many) + debit("2", many)))))
                .containsExactly(-100L, -200L);
        assertRefused(camt("02", debit("1", many + many)), "over 1500000 elements");
    }
}
