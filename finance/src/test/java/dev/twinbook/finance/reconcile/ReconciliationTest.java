package dev.twinbook.finance.reconcile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.twinbook.finance.reconcile.match.Break;
import dev.twinbook.finance.reconcile.source.ReconciliationSource;
import dev.twinbook.finance.statement.Statement;
import dev.twinbook.finance.statement.read.StatementFile;
import dev.twinbook.finance.statement.read.StatementProfile;
import dev.twinbook.ledger.command.Currencies;
import dev.twinbook.schemas.EnumNames;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.assertj.core.groups.Tuple;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReconciliationTest {
    private static final String HEADINGS = "date,reference,amount,currency,fee";

    private final MemorySource desk = new MemorySource();
    private final Path file;

    ReconciliationTest(@TempDir Path folder) {
        file = folder.resolve("statement");
    }

    @Test
    void exactlyThePlantedBreaksAreFound() throws IOException {
        for (int seed = 0; seed < 10; seed++) {
            Random random = new Random(seed);
            MemorySource books = new MemorySource();
            List<String> lines = new ArrayList<>();
            List<String> planted = new ArrayList<>();
            for (int i = 0; i < 300; i++) {
                // No amount is another's, or the sum of several.
                long amount = 10_000_000 + 100L * i;
                String reference = "r" + i;
                int fault = random.nextInt(50);
                Break.Type type = fault < Break.Type.values().length ? Break.Type.values()[fault] : null;
                if (type != Break.Type.ONLY_THEIRS) {
                    books.book(
                            type == Break.Type.TIMING ? "2026-03-02T23:59:58" : "2026-03-02T10:00:00",
                            amount,
                            reference);
                }
                String line = "2026-03-02,%s,%s,%s,"
                        .formatted(
                                reference,
                                BigDecimal.valueOf(type == Break.Type.AMOUNT ? amount + 1 : amount, 2),
                                type == Break.Type.CURRENCY ? "EUR" : "USD");
                if (type == Break.Type.FEE) {
                    books.book("2026-03-02T10:00:00", -30, reference);
                    line += "0.35";
                }
                int times = type == Break.Type.DUPLICATE
                        ? 2
                        : type == Break.Type.ONLY_OURS || type == Break.Type.TIMING ? 0 : 1;
                lines.addAll(Collections.nCopies(times, line));
                if (type != null) {
                    planted.add(EnumNames.of(type) + " " + reference);
                }
            }
            Collections.shuffle(lines, random);
            ImportResult result = reconcile(books, HEADINGS + "\n" + String.join("\n", lines), null);
            assertThat(breaks(result)).as("seed " + seed).containsExactlyInAnyOrderElementsOf(planted);
            assertThat(result.proofs()).isNotEmpty().allMatch(Proof::holds);
        }
    }

    @Test
    void filesInAnyOrderAndOverlapEndReconciled() throws IOException {
        for (int seed = 0; seed < 10; seed++) {
            Random random = new Random(seed);
            MemorySource books = new MemorySource();
            List<List<String>> days =
                    Stream.<List<String>>generate(ArrayList::new).limit(6).toList();
            for (int i = 0; i < 100; i++) {
                int day = random.nextInt(6);
                int theirDay = Math.max(0, Math.min(5, day + random.nextInt(3) - 1));
                int dollars = 1 + random.nextInt(1_000_000);
                books.book(
                        "2026-03-0%dT%s".formatted(day + 1, random.nextBoolean() ? "12:00:00" : "23:59:00"),
                        100L * dollars,
                        "r" + i);
                days.get(theirDay).add("2026-03-0%d,r%d,%d.00,USD,".formatted(theirDay + 1, i, dollars));
            }
            List<Integer> order = new ArrayList<>(List.of(0, 1, 2, 3, 4));
            Collections.shuffle(order, random);
            List<ImportResult> results = new ArrayList<>();
            for (int day : order) {
                results.add(reconcile(
                        books,
                        HEADINGS + "\n" + String.join("\n", days.get(day)) + "\n"
                                + String.join("\n", days.get(day + 1)),
                        null));
            }
            assertThat(results.stream().mapToInt(ImportResult::newLines).sum()).isEqualTo(100);
            assertThat(breaks(results.get(4))).as("seed " + seed).isEmpty();
        }
    }

    @Test
    void theSameFileAddsNothingAndTwoAlikeStayTwo() throws IOException {
        desk.book("2026-03-02T10:00:00", 500, "a").book("2026-03-02T11:00:00", 500, "a");
        assertThat(bank("2026-03-02,a,5.00,USD,", "2026-03-02,a,5.00,USD,").reconciled())
                .isTrue();
        ImportResult again = bank("2026-03-02,a,5.00,USD,", "2026-03-02,a,5.00,USD,");
        assertThat(again.reconciled()).isTrue();
        assertThat(again.newLines()).isZero();
        assertThat(desk.revision()).isOne();
        assertThat(breaks(bank("2026-03-03,a,5.00,USD,"))).containsExactly("duplicate a");
    }

    @Test
    void anEntryJustBeforeMidnightWaitsForTheNextFile() throws IOException {
        desk.book("2026-03-02T10:00:00", 100, "a")
                .book("2026-03-02T23:59:58", 700, "b")
                .book("2026-03-02T23:59:59", 900, "c");
        assertThat(breaks(bank("2026-03-02,a,1.00,USD,"))).containsExactly("timing b", "timing c");
        ImportResult next = bank("2026-03-03 00:00:01,b,7.00,USD,");
        assertThat(next.cleared()).isOne();
        assertThat(breaks(next)).containsExactly("only_ours c");
        assertThat(next.breaks()).extracting(BreakView::id, BreakView::ageDays).containsExactly(tuple(2L, 8L));
    }

    @Test
    void anIdInTheNarrativeClassesABreakAndKeepsItsLineFromOtherEntries() throws IOException {
        desk.book("2026-03-02T10:00:00", 1000, "INV-1")
                .book("2026-03-02T10:00:00", 1000, "INV-2")
                .book("2026-03-02T10:00:00", 2500, "INV-3")
                .book("2026-03-02T10:00:00", 2400, "INV-4")
                .book("2026-03-02T10:00:00", 7000, "INV-5")
                .book("2026-03-02T10:00:00", 40_000, "INV-6")
                .book("2026-03-02T10:00:00", 50_000, "INV-7")
                .book("2026-03-02T10:00:00", 333, "INV-8");
        ImportResult result = reconcile(desk, """
                date,reference,description,amount,currency
                2026-03-02,B1,Payment INV-1,10.00,USD
                2026-03-02,B2,Payment INV-1,10.00,USD
                2026-03-02,B3,for inv-3.,24.00,USD
                2026-03-02,B4,INV-5,70.00,EUR
                2026-03-02,B5,INV-6 and INV-7,900.00,USD
                2026-03-02,B6,INV-8 first part,1.11,USD
                2026-03-02,B7,INV-8 the rest,2.22,USD
                """, null);
        assertThat(breaks(result))
                .containsExactlyInAnyOrder(
                        "duplicate B2", "only_ours INV-2", "amount B3", "only_ours INV-4", "currency B4");
    }

    @Test
    void itNeverChoosesBetweenCandidates() throws IOException {
        desk.book("2026-03-02T10:00:00", 500, "a")
                .book("2026-03-02T11:00:00", 500, "b")
                .book("2026-03-02T11:00:00", 1234, "c");
        assertThat(breaks(bank("2026-03-02,,5.00,USD,", "2026-03-03,,12.34,USD,")))
                .containsExactlyInAnyOrder("only_theirs ", "only_ours a", "only_ours b");
    }

    @Test
    void aPayoutTakesManyEntriesIfOnlyOneSetFits() throws IOException {
        Stream.of(100, 200, 300, 400).forEach(amount -> desk.book("2026-03-02T10:00:00", amount, "r" + amount));
        assertThat(reconcile(desk, HEADINGS + "\n2026-03-02,payout,10.00,USD,", null)
                        .reconciled())
                .isTrue();
        Stream.of(100, 200, 300, 400).forEach(amount -> desk.book("2026-03-03T10:00:00", amount, "s" + amount));
        assertThat(bank("2026-03-03,other,5.00,USD,").breaks()).hasSize(5);
    }

    @Test
    void grossIsMatchedAndFeesApart() throws IOException {
        desk.book("2026-03-02T10:00:00", 10_000, "a")
                .book("2026-03-02T10:00:00", 5_000, "b")
                .book("2026-03-02T10:00:00", 1_900, "net");
        String[] lines = {"2026-03-02,a,100.00,USD,3.20", "2026-03-02,b,50.00,USD,1.75", "2026-03-02,net,20.00,USD,1.00"
        };
        ImportResult result = bank(lines);
        assertThat(breaks(result)).containsExactly("fee fees 2026-03-02");
        assertThat(result.breaks().get(0).difference()).containsEntry("USD", BigInteger.valueOf(-495));
        desk.book("2026-03-04T09:00:00", -495, "fees 2026-03-02");
        assertThat(bank(lines).reconciled()).isTrue();
    }

    @Test
    void aLinePutRightReplacesTheWrongOne() throws IOException {
        desk.book("2026-03-02T10:00:00", 500, "a");
        assertThat(breaks(bank("2026-03-02,a,5.50,USD,"))).containsExactly("amount a");
        assertThat(bank("2026-03-02,a,5.00,USD,").reconciled()).isTrue();
    }

    @Test
    void balancesShowAnOpeningDifferenceAndAMissingStatement() throws IOException {
        desk.book("2026-03-01T10:00:00", 1_000, "old")
                .book("2026-03-02T10:00:00", 500, "a")
                .book("2026-03-04T10:00:00", 100, "c");
        String headings = "date,reference,amount,currency,balance\n";
        ImportResult first = reconcile(desk, headings + "2026-03-02,a,5.00,USD,17.00", null);
        assertThat(first.breaks())
                .extracting(BreakView::difference)
                .containsExactly(Map.of("USD", BigInteger.valueOf(200)));
        assertThat(first.proofs())
                .extracting(Proof::basis, Proof::holds)
                .containsExactly(tuple(Proof.Basis.BALANCE, true));
        ImportResult gap = reconcile(desk, headings + "2026-03-04,c,1.00,USD,21.00", null);
        assertThat(gap.proofs().get(0).unexplained()).isEqualTo(300);
        assertThat(reconcile(desk, headings + "2026-03-03,b,3.00,USD,20.00", null)
                        .proofs()
                        .get(0)
                        .holds())
                .isTrue();
    }

    @Test
    void aCamtEntryIsMatchedOnItsDetails() throws IOException {
        desk.book("2026-03-02T10:00:00", -20_000, "a")
                .book("2026-03-02T10:00:00", -10_000, "b")
                .book("2026-03-02T10:00:00", -50_000, "c");
        String entry =
                "<Ntry><Amt Ccy='USD'>%s</Amt><CdtDbtInd>DBIT</CdtDbtInd><Sts>BOOK</Sts><BookgDt><Dt>2026-03-02</Dt></BookgDt><NtryDtls>%s</NtryDtls></Ntry>";
        String detail = "<TxDtls><Refs><EndToEndId>%s</EndToEndId></Refs><Amt Ccy='USD'>%s</Amt>%s</TxDtls>";
        String camt =
                "<Document xmlns='urn:iso:std:iso:20022:tech:xsd:camt.053.001.04'><BkToCstmrStmt><Stmt><Acct><Id><IBAN>X1</IBAN></Id><Ccy>USD</Ccy></Acct>"
                        + entry.formatted(
                                "300.00", detail.formatted("a", "200.00", "") + detail.formatted("b", "100.00", ""))
                        + entry.formatted(
                                "510.00",
                                detail.formatted(
                                        "c", "500.00", "<Chrgs><Rcrd><Amt Ccy='USD'>10.00</Amt></Rcrd></Chrgs>"))
                        + "</Stmt></BkToCstmrStmt></Document>";
        assertThat(reconcile(desk, camt, null).breaks())
                .extracting(BreakView::type, BreakView::difference)
                .containsExactly(tuple(Break.Type.FEE, Map.of("USD", BigInteger.valueOf(-1_000))));
    }

    @Test
    void twoBankAccountsAreNeverMatchedAsOne() throws IOException {
        desk.book("2026-03-02T10:00:00", 500, "a");
        String text = "date,account,reference,amount,currency\n2026-03-02,X1,a,5.00,USD\n2026-03-02,X2,b,6.00,USD";
        assertThatThrownBy(() -> reconcile(desk, text, null)).hasMessageContaining("[X1, X2]");
        assertThat(desk.revision()).isZero();
        assertThat(reconcile(desk, text, "X1").reconciled()).isTrue();
    }

    @Test
    void aConvertedPaymentMatchesOnItsGrossAndKeepsItsFee() throws IOException {
        desk.book("2026-03-02T10:00:00", 1_500, "yen", "JPY")
                .book("2026-02-20T10:00:00", 3_000, "early", "JPY")
                .book("2026-03-02T10:00:00", 2_000, "dollars")
                .book("2026-03-02T10:00:00", 700, "wrong", "JPY");
        String adyen = """
                Psp Reference,Merchant Reference,Creation Date,Type,Gross Currency,Gross Debit (GC),Gross Credit (GC),\
                Net Currency,Net Debit (NC),Net Credit (NC),Commission (NC)
                P1,yen,2026-03-02 10:00:00,Settled,JPY,,1500,USD,,9.50,0.50
                P2,early,2026-03-02 10:00:00,Settled,JPY,,3000,USD,,19.00,
                P3,dollars,2026-03-02 10:00:00,Settled,JPY,,3100,USD,,20.00,
                P4,wrong,2026-03-02 10:00:00,Settled,JPY,,750,USD,,5.00,
                P5,late,2026-03-02 10:00:00,Settled,JPY,,900,USD,,6.00,""";
        Tuple wrong = tuple(Break.Type.AMOUNT, Map.of("JPY", BigInteger.valueOf(50)));
        Tuple fee = tuple(Break.Type.FEE, Map.of("USD", BigInteger.valueOf(-50)));

        assertThat(reconcile(desk, adyen, null).breaks())
                .extracting(BreakView::type, BreakView::difference)
                .containsExactlyInAnyOrder(
                        wrong, fee, tuple(Break.Type.ONLY_THEIRS, Map.of("USD", BigInteger.valueOf(600))));

        desk.book("2026-03-03T10:00:00", 900, "late", "JPY");
        for (int run = 0; run < 2; run++) {
            ImportResult again = reconcile(desk, adyen, null);
            assertThat(again.breaks())
                    .extracting(BreakView::type, BreakView::difference)
                    .containsExactlyInAnyOrder(wrong, fee);
            assertThat(again.proofs())
                    .allMatch(Proof::holds)
                    .extracting(Proof::currency, proof -> proof.theirs().intValue())
                    .containsExactly(tuple("JPY", 6_150), tuple("USD", 1_950));
        }
    }

    private ImportResult bank(String... lines) throws IOException {
        return reconcile(desk, HEADINGS + "\n" + String.join("\n", lines), null);
    }

    private ImportResult reconcile(ReconciliationSource books, String text, @Nullable String theirAccount)
            throws IOException {
        Statement statement = StatementFile.read(
                Files.writeString(file, text + "\n"), StatementProfile.NONE, new Currencies(Map.of()));
        ImportRequest request = new ImportRequest("statement", theirAccount, null, null, null, false, false);
        ImportResult result = new Reconciliation(books, books.open(), request, Instant.parse("2026-03-10T08:00:00Z"))
                .run(statement, 100_000);
        if (result.change() != null) {
            assertThat(SubjectStatus.of(books).proofs()).as("the stored proof").isEqualTo(result.proofs());
        }
        return result;
    }

    private static List<String> breaks(ImportResult result) {
        return result.breaks().stream()
                .map(each -> EnumNames.of(each.type()) + " " + each.reference())
                .toList();
    }
}
