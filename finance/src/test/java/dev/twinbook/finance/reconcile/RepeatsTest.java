package dev.twinbook.finance.reconcile;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.twinbook.finance.reconcile.match.Break;
import dev.twinbook.finance.reconcile.source.ReconciliationSource;
import dev.twinbook.finance.statement.StatementEntry;
import dev.twinbook.finance.statement.read.StatementFile;
import dev.twinbook.finance.statement.read.StatementProfile;
import dev.twinbook.ledger.command.Currencies;
import dev.twinbook.schemas.json.Json;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RepeatsTest {
    private static final StatementProfile LATIN =
            new StatementProfile("USD", "ISO-8859-1", null, null, null, null, null, Map.of());

    private record Released(ReconciliationSource.Head head, List<String> parts) {}

    private MemorySource desk = new MemorySource().book("2026-03-02T10:00:00", -450, "COFFEE");
    private final Path file;

    RepeatsTest(@TempDir Path folder) {
        file = folder.resolve("statement");
    }

    @Test
    void alikeLinesWithDifferentIdsAreTwoLinesAndOneBreak() throws IOException {
        assertThat(coffees("1001,,").reconciled()).isTrue();
        ImportResult second = coffees("1002,,");
        assertThat(second.newLines()).isOne();
        assertThat(second.reconciled()).isFalse();
        assertThat(second.breaks()).extracting(BreakView::type).containsExactly(Break.Type.DUPLICATE);
        assertThat(coffees("1002,,", "1001,,").newLines()).isZero();
    }

    /** Each line is an id, a time and the balance after it. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1001,,          | 1001,,          | 0 | 0
            001001,,        | 1001,,          | 0 | 0
            1001,,          | ,,              | 0 | 1
            ,,              | 1001,,          | 0 | 1
            ,,              | ,,              | 0 | 1
            ,09:00,         | ,15:30,         | 1 | 0
            ,09:00:05,      | ,09:00:45,      | 1 | 0
            ,09:00:05,      | ,09:00:05,      | 0 | 0
            ,09:00:05,      | ,09:00,         | 0 | 1
            ,09:00:05,      | ,,              | 0 | 1
            1001,09:00:05,  | 1002,09:00:05,  | 1 | 0
            1001,09:00:05,  | 1001,10:00:05,  | 0 | 1
            ,,-4.50         | ,,-9.00         | 1 | 0
            ,,-9.00         | ,,-4.50         | 1 | 0
            7,,-4.50        | 7,,-9.00        | 1 | 0
            ,,-4.50         | ,,-4.50         | 0 | 0
            ,,-4.50         | ,,-5.00         | 0 | 1
            ,,              | ,,-9.00         | 0 | 1
            """)
    void whatTellsAlikeLinesApart(String first, String second, int fresh, int assumed) throws IOException {
        coffees(first);
        ImportResult result = coffees(second);
        assertThat(List.of(result.newLines(), result.assumedRepeats())).containsExactly(fresh, assumed);
        assertThat(result.repeats()).map(StatementEntry::reference).isEqualTo(Collections.nCopies(assumed, "COFFEE"));
        assertThat(coffees(first).newLines() + coffees(second).newLines()).isZero();
    }

    @Test
    void theFilesOfOneDayAreChainedByTheirBalances() throws IOException {
        coffees(",,-9.00");
        assertThat(coffees(",,-13.50").newLines()).isOne();
        ImportResult first = coffees(",,-4.50");
        assertThat(first.newLines()).isOne();
        assertThat(first.proofs()).singleElement().matches(Proof::holds);
        assertThat(first.breaks()).extracting(BreakView::type).containsOnly(Break.Type.DUPLICATE);
        assertThat(coffees(",,-4.50", ",,-9.00", ",,-13.50").newLines()).isZero();
    }

    @Test
    void aFileThatStartsInsideAnEarlierOneOverlapsIt() throws IOException {
        coffees(",,-4.50");
        assertThat(coffees(",,-4.50", ",,-9.00").newLines()).isOne();
        assertThat(coffees(",,-9.00").newLines()).isZero();
    }

    @Test
    void aDisputesReversalIsNotItsCharge() throws IOException {
        String row = "created_utc,currency,gross,reporting_category,order_id (metadata)\n2026-03-02,usd,35.00,%s,A1\n";
        reconcile(row.formatted("charge"));
        assertThat(reconcile(row.formatted("dispute_reversal")).newLines()).isOne();
    }

    @Test
    void aLineWithoutAnIdStandsForOneIdOnly() throws IOException {
        coffees(",,");
        ImportResult detailed = coffees("1001,,");
        assertThat(detailed.newLines()).isZero();
        assertThat(detailed.change()).isNull();
        assertThat(coffees("1002,,").newLines()).isOne();
    }

    @Test
    void overlappingFilesOfAlikeLinesCountEachOnce() throws IOException {
        for (int seed = 0; seed < 20; seed++) {
            Random random = new Random(seed);
            desk = new MemorySource();
            String form = random.nextBoolean() ? "%d,," : ",09:%02d,";
            Set<String> seen = new HashSet<>();
            for (int files = 0; files < 5; files++) {
                List<String> lines = new ArrayList<>(
                        IntStream.rangeClosed(1, 12).mapToObj(form::formatted).toList());
                Collections.shuffle(lines, random);
                List<String> some = lines.subList(0, 1 + random.nextInt(6));
                assertThat(coffees(some.toArray(String[]::new)).newLines())
                        .as("seed " + seed)
                        .isEqualTo(some.stream().filter(seen::add).count());
            }
        }
    }

    @Test
    void whatTheFirstReleaseImportedIsStillKnown() throws IOException {
        desk.book("2026-03-03T10:00:00", 700, "x");
        try (InputStream in = getClass().getResourceAsStream("/reconciliation-0.1.0.json")) {
            Released released = Json.MAPPER.readValue(in, Released.class);
            released.parts().forEach(desk::store);
            desk.commit(new ReconciliationSource.Commit(released.head(), List.of()));
        }
        ImportResult again = coffees("1001,,");
        assertThat(again.newLines()).isZero();
        assertThat(again.reconciled()).isTrue();
        assertThat(reconcile(":20:S\n:25:A1\n:60F:D260302USD4,50\n:61:260303C7,NTRFMÜLLER\n:62F:C260303USD2,50\n")
                        .newLines())
                .isZero();
        assertThat(coffees("1002,,").newLines()).isOne();

        List<String> undone = new ArrayList<>();
        for (int i = 0; i < 3; i++) {
            StoredReconciliation stored = StoredReconciliation.open(desk);
            ReconciliationChange change = stored.latestChange().orElseThrow();
            stored.commitUndo(change, Map.of());
            undone.add(change.id() + " " + change.description());
        }
        assertThat(undone)
                .containsExactly(
                        "5 the import of statement", "2 the import of second.sta", "1 the import of first.csv");
        assertThat(StoredReconciliation.open(desk).latestChange()).isEmpty();
    }

    /** It reads one JSON value, refuses unknown fields, and takes each number of an import for a line's key. */
    @Test
    void theFirstReleaseReadsWhatIsStoredNow() throws IOException {
        coffees(",,");
        coffees("1001,,-4.50");
        byte[] stored = requireNonNull(desk.open().head()).book().load(desk);
        ReconciliationState state =
                Json.MAPPER.readValue(new GZIPInputStream(new ByteArrayInputStream(stored)), ReconciliationState.class);
        List<Long> numbers = state.imports().stream()
                .map(each -> ByteBuffer.wrap(each.lines().load(desk)).asLongBuffer())
                .flatMap(
                        in -> LongStream.generate(in::get).limit(in.remaining()).boxed())
                .toList();
        try (InputStream in = getClass().getResourceAsStream("/reconciliation-0.1.0.json")) {
            String coffee = Json.MAPPER.readValue(in, Released.class).parts().get(0);
            assertThat(numbers)
                    .containsOnlyOnce(
                            ByteBuffer.wrap(Base64.getDecoder().decode(coffee)).getLong());
        }
    }

    private ImportResult coffees(String... details) throws IOException {
        StringBuilder text = new StringBuilder("date,reference,amount,transaction id,time,balance\n");
        for (String detail : details) {
            text.append("2026-03-02,COFFEE,-4.50,").append(detail).append('\n');
        }
        return reconcile(text.toString());
    }

    private ImportResult reconcile(String text) throws IOException {
        ImportRequest request = new ImportRequest("statement", null, null, null, null, false, false);
        return new Reconciliation(desk, desk.open(), request, Instant.parse("2026-03-10T08:00:00Z"))
                .run(
                        StatementFile.read(Files.writeString(file, text, ISO_8859_1), LATIN, new Currencies(Map.of())),
                        1000);
    }
}
