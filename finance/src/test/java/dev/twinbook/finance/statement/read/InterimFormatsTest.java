package dev.twinbook.finance.statement.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.twinbook.finance.statement.EntryKind;
import dev.twinbook.finance.statement.Section;
import dev.twinbook.finance.statement.Statement;
import dev.twinbook.finance.statement.StatementEntry;
import dev.twinbook.finance.statement.StatementFormat;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InterimFormatsTest extends ReadingTest {
    private static final String MT942 = """
            :20:R
            :25:A1
            :28C:00007/2
            :34F:EURD0,
            :13D:2603031200+0100
            :61:260303C7,NTRFR1//B1
            :61:260303EC1,NTRFR2
            :61:260303D2,50NRTINONREF
            :86:/EREF/E3
            """;

    private static String camt(String element, String entries) {
        return "<Document><Message><GrpHdr><MsgId>M1</MsgId></GrpHdr><" + element + "><ElctrncSeqNb>12</ElctrncSeqNb>"
                + "<Acct><Id><IBAN>A1</IBAN></Id></Acct>" + entries + "</" + element + "></Message></Document>";
    }

    private static String entry(String side, String more) {
        return "<Ntry><Amt Ccy='EUR'>5</Amt><CdtDbtInd>" + side + "</CdtDbtInd><ValDt><Dt>2026-03-03</Dt></ValDt>"
                + more + "</Ntry>";
    }

    @ParameterizedTest
    @CsvSource({"Rpt, CAMT_052, true", "Stmt, CAMT_053, false", "Ntfctn, CAMT_054, true"})
    void camtLeavesOutPendingEntries(String element, StatementFormat format, boolean interim) throws IOException {
        String pending = entry("DBIT", "<Sts><Cd>PDNG</Cd></Sts>");
        Statement statement = read(camt(element, entry("CRDT", "") + pending));

        assertThat(statement.format()).isEqualTo(format);
        assertThat(amounts(statement)).containsExactly(500L);
        assertThat(statement.sections())
                .extracting(Section::interim, Section::number)
                .containsExactly(tuple(interim, 12L));
        assertThat(read(camt(element, pending)).sections())
                .map(Section::currency)
                .containsExactly("EUR");
    }

    @Test
    void aNotificationNamesItsBatchAndTheBanksIds() throws IOException {
        String ids = "<NtryRef>1</NtryRef><AcctSvcrRef>B1</AcctSvcrRef><NtryDtls><TxDtls><Refs>"
                + "<AcctSvcrRef>B2</AcctSvcrRef><PmtInfId>P1</PmtInfId></Refs></TxDtls></NtryDtls>";
        StatementEntry entry =
                read(camt("Ntfctn", entry("CRDT", ids))).entries().get(0);

        assertThat(entry.theirId()).isEqualTo("B1");
        assertThat(entry.otherIds()).containsExactly("B2");
        assertThat(entry.batchIds()).containsExactly("M1", "P1");
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            CRDT, ICDT, RRTN, false, RETURNED_TRANSFER
            CRDT, '',   '',   true,  RETURNED_TRANSFER
            DBIT, RCDT, RRTN, true,  OTHER
            DBIT, IDDT, UPDD, true,  CHARGEBACK
            CRDT, RDDT, UPDD, true,  OTHER
            CRDT, MCRD, UPCT, false, CHARGEBACK_REVERSAL
            DBIT, ICDT, CHRG, false, FEE
            CRDT, RCDT, ESCT, false, OTHER
            """)
    void camtKinds(String side, String family, String event, boolean returned, EntryKind kind) throws IOException {
        String code = "<BkTxCd><Domn><Fmly><Cd>" + family + "</Cd><SubFmlyCd>" + event
                + "</SubFmlyCd></Fmly></Domn></BkTxCd>";
        String details = returned ? "<NtryDtls><TxDtls><RtrInf/></TxDtls></NtryDtls>" : "";

        assertThat(read(camt("Stmt", entry(side, code + details))).entries())
                .map(StatementEntry::kind)
                .containsExactly(kind);
    }

    @Test
    void mt942IsCheckedAgainstItsCountsAndSums() throws IOException {
        Statement statement = read(MT942 + ":90D:1EUR2,50\n:90C:2EUR8,\n-\n");

        assertThat(statement.format()).isEqualTo(StatementFormat.MT942);
        assertThat(amounts(statement)).containsExactly(700L, -250L);
        assertThat(statement.entries().get(1).kind()).isEqualTo(EntryKind.CHARGEBACK);
        assertThat(statement.sections())
                .extracting(Section::currency, Section::interim, Section::number)
                .containsExactly(tuple("EUR", true, 7L));
        assertThat(statement.discrepancies()).isEmpty();
        assertThat(read(MT942 + ":90D:2EUR2,51\n").discrepancies()).hasSize(2);
    }

    @Test
    void mt942MayEndWithAnEntryOrHaveNone() throws IOException {
        assertThat(read(MT942 + "-\n" + MT942 + "-\n").entries())
                .map(StatementEntry::reference)
                .containsExactly("R1", "E3", "R1", "E3");
        assertThat(read(MT942.substring(0, MT942.indexOf(":61:")))
                        .sections()
                        .get(0)
                        .to())
                .isEqualTo("2026-03-03");
    }
}
