package dev.twinbook.finance.reconcile;

import static org.assertj.core.api.Assertions.assertThat;

import dev.twinbook.finance.reconcile.match.Break;
import dev.twinbook.finance.statement.EntryKind;
import dev.twinbook.finance.statement.Section;
import dev.twinbook.finance.statement.Statement;
import dev.twinbook.finance.statement.StatementEntry;
import dev.twinbook.finance.statement.StatementFormat;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class InterimTest {
    private static final LocalDate DAY = LocalDate.of(2026, 3, 2);

    private MemorySource books = new MemorySource();

    @Test
    void eachBookingCountsOnceInAnyOrderOfFiles() {
        for (int seed = 0; seed < 30; seed++) {
            books = new MemorySource()
                    .book("2026-03-02T09:00:00", 500, "A")
                    .book("2026-03-02T09:30:00", 700, "B")
                    .book("2026-03-02T10:00:00", -100, "P1")
                    .book("2026-03-02T10:00:00", -200, "P2")
                    .book("2026-03-02T15:00:00", 500, "C");
            List<Statement> files = new ArrayList<>(List.of(
                    file(
                            StatementFormat.CAMT_052,
                            900L,
                            line(500, "A", "1"),
                            line(700, "n7", "n7"),
                            line(-300, "RUN", "3")),
                    file(StatementFormat.CAMT_054, null, line(-100, "P1", "31", "RUN"), line(-200, "P2", "32", "RUN")),
                    file(
                            StatementFormat.CAMT_053,
                            1400L,
                            line(500, "A", "1"),
                            line(700, "B", "2"),
                            line(-300, "RUN", "3"),
                            line(500, "C", "4"))));
            Random random = new Random(seed);
            files.add(files.get(random.nextInt(3)));
            Collections.shuffle(files, random);
            List<ImportResult> results = files.stream().map(this::reconcile).toList();
            ImportResult last = results.get(3);
            String order = files.stream().map(Statement::format).toList().toString();
            assertThat(last.breaks()).as(order).isEmpty();
            assertThat(last.proofs()).as(order).singleElement().satisfies(proof -> {
                assertThat(proof.basis()).isEqualTo(Proof.Basis.BALANCE);
                assertThat(proof.theirs()).isEqualTo(1400);
                assertThat(proof.holds()).isTrue();
            });
        }
    }

    @Test
    void anEntryThatTheNoonFileLacksWaitsForTheFinalStatement() {
        books.book("2026-03-02T09:00:00", 500, "A").book("2026-03-02T15:00:00", 800, "LATE");
        ImportResult noon = reconcile(file(StatementFormat.MT942, null, line(500, "A", "")));
        assertThat(noon.breaks()).map(BreakView::type).containsExactly(Break.Type.TIMING);
        assertThat(noon.reconciled()).isTrue();
        ImportResult evening = reconcile(file(StatementFormat.MT940, 500L, line(500, "A", "")));
        assertThat(evening.breaks()).map(BreakView::type).containsExactly(Break.Type.ONLY_OURS);
        assertThat(evening.reconciled()).isFalse();
    }

    @Test
    void aNoticeExplainsABatchThatNothingElseCould() {
        books.book("2026-03-02T09:00:00", -100, "P1")
                .book("2026-03-02T09:00:00", -200, "P2")
                .book("2026-03-02T09:00:00", -200, "P3");
        assertThat(reconcile(file(StatementFormat.CAMT_053, -300L, line(-300, "RUN", "3")))
                        .breaks())
                .hasSize(4);
        ImportResult notice = reconcile(
                file(StatementFormat.CAMT_054, null, line(-100, "P1", "31", "RUN"), line(-200, "P3", "32", "RUN")));
        assertThat(notice.newLines()).isZero();
        assertThat(notice.breaks()).map(BreakView::reference).containsExactly("P2");
    }

    @Test
    void twoInterimFilesWithEqualAmountsHaveTwoBookings() {
        reconcile(file(StatementFormat.CAMT_054, null, line(-100, "P1", "31", "RUN")));
        assertThat(reconcile(file(StatementFormat.CAMT_054, null, line(-100, "P2", "32", "RUN")))
                        .newLines())
                .isOne();
        assertThat(reconcile(file(
                                StatementFormat.CAMT_054,
                                null,
                                line(-50, "P3", "33", "RUN"),
                                line(-50, "P4", "34", "RUN")))
                        .newLines())
                .isEqualTo(2);
        assertThat(reconcile(file(StatementFormat.CAMT_053, -300L, line(-300, "RUN", "3")))
                        .newLines())
                .isZero();
    }

    private static StatementEntry line(long amount, String reference, String id, String... batches) {
        return new StatementEntry(
                1,
                "",
                DAY,
                null,
                null,
                amount,
                0,
                "USD",
                null,
                EntryKind.OTHER,
                reference,
                id,
                List.of(),
                List.of(batches),
                List.of(),
                "",
                "",
                List.of());
    }

    private static Statement file(StatementFormat format, @Nullable Long closing, StatementEntry... lines) {
        boolean interim = format != StatementFormat.CAMT_053 && format != StatementFormat.MT940;
        Section section = new Section(
                "", "USD", interim, null, DAY, DAY, closing == null ? null : Long.valueOf(0), closing, List.of(lines));
        return new Statement(format, List.of(section), List.of(), List.of());
    }

    private ImportResult reconcile(Statement statement) {
        ImportRequest request = new ImportRequest("statement", null, null, null, null, false, false);
        return new Reconciliation(books, books.open(), request, Instant.parse("2026-03-10T08:00:00Z"))
                .run(statement, 1000);
    }
}
