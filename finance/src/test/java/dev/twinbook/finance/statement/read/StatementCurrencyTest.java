package dev.twinbook.finance.statement.read;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.twinbook.finance.statement.Section;
import dev.twinbook.finance.statement.Statement;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StatementCurrencyTest extends ReadingTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "date,amount,currency\n2026-03-02,1.00,GBP\n",
                "date,amount\n2026-03-02,£1.00\n",
                "date,amount (GBP)\n2026-03-02,1.00\n",
                "date,amount,balance (GBP)\n2026-03-02,1.00,1.00\n",
                "Currency:,GBP\ndate,amount\n2026-03-02,1.00\n",
                "Currency:,GBP - Pound Sterling\ndate,amount\n2026-03-02,1.00\n",
                "Currency:,GBP\ndate,amount\n",
                "balance_transaction_id,created_utc,currency,gross\ntxn_1,2026-03-02 10:00:00,gbp,1.00\n",
                ":20:S\n:25:A\n:60F:C260301GBP0,\n:61:260302C1,NTRFR\n:62F:C260302GBP1,\n",
                ":20:S\n:25:A\n:61:260302C1,NTRFR\n:62F:C260302GBP1,\n",
                ":20:S\n:25:A\n:60F:C260301USD0,\n:62F:C260302USD0,\n:20:T\n:25:A\n:60F:C260301GBP0,\n:62F:C260302GBP0,\n",
                "<Document xmlns='urn:iso:std:iso:20022:tech:xsd:camt.053.001.04'><BkToCstmrStmt><Stmt><Acct><Ccy>GBP</Ccy></Acct>"
                        + "<Ntry><Amt>1.00</Amt><CdtDbtInd>DBIT</CdtDbtInd><BookgDt><Dt>2026-03-02</Dt></BookgDt></Ntry>"
                        + "</Stmt></BkToCstmrStmt></Document>"
            })
    void aFileInAnotherCurrencyThanTheGivenOneIsRefused(String text) {
        assertThatThrownBy(() -> read(text.getBytes(UTF_8), USD)).hasMessageContainingAll("GBP", "USD");
    }

    @Test
    void theAccountsCurrencyNeverOverridesWhatTheFileSays() throws IOException {
        assertRefused("date,amount\n2026-03-02,¥1.00\n", "¥1.00", "USD");
        assertRefused("date,amount (¥)\n2026-03-02,1.00\n", "¥", "USD");
        assertThat(read("日期,金额(元)\n2026-03-02,1.00\n").sections())
                .map(Section::currency)
                .containsExactly("CNY");
        assertThat(amounts(read("date,amount\n2026-03-02,$1.00\n"))).containsExactly(100L);

        String unknown = "Currency:,Greenbacks\ndate,amount\n2026-03-02,1.00\n";
        assertRefused(unknown, "'Greenbacks'", "--currency");
        assertThat(amounts(read(unknown.getBytes(UTF_8), USD))).containsExactly(100L);
    }

    @Test
    void anMt940MayHaveFieldsOfAnMt942() throws IOException {
        assertThat(
                        amounts(
                                read(
                                        ":20:S\n:25:A\n:13D:2603021200+0100\n:60F:C260301EUR0,\n:61:260302C1,NTRFR\n:62F:C260302EUR1,\n:90C:1EUR1,\n")))
                .containsExactly(100L);
    }

    @Test
    void mt940InALatinCodePageKeepsItsLetters() throws IOException {
        String text = ":20:S\n:25:A\n:60F:C260302EUR0,\n:61:260303C7,NTRFMÜLLER-1\n:86:Grüße\n:62F:C260303EUR7,\n";
        StatementProfile dos = new StatementProfile(null, "IBM850", null, null, null, null, null, Map.of());
        for (Statement statement : List.of(
                read(text),
                read(text.getBytes(ISO_8859_1), StatementProfile.NONE),
                read(text.getBytes("IBM850"), dos))) {
            assertThat(statement.entries().get(0).reference()).isEqualTo("MÜLLER-1");
            assertThat(statement.entries().get(0).description()).isEqualTo("Grüße");
        }
        assertThatThrownBy(() -> read(text.getBytes("IBM850"), StatementProfile.NONE))
                .hasMessageContainingAll("line 4", "--encoding");
    }
}
