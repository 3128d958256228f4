package dev.twinbook.finance.reconcile;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.twinbook.finance.reconcile.FolderResult.ImportedFile;
import dev.twinbook.finance.statement.read.StatementFolder;
import dev.twinbook.finance.statement.read.StatementProfile;
import dev.twinbook.ledger.command.Currencies;
import dev.twinbook.schemas.json.Json;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.InstantSource;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** 2 March 2026 is a Monday. */
class FolderImportTest {
    private static final int MAX_UNPACKED_BYTES = 1 << 20;

    private final MemorySource books = new MemorySource();
    private Instant now = Instant.parse("2026-04-01T00:00:00Z");
    private boolean dryRun;
    private @Nullable String theirAccount;

    @TempDir
    Path folder;

    @Test
    void filesGoByTheirContentsAndASecondRunAddsNothing() throws IOException {
        write("a.csv", sale(4));
        write("march/b.csv", sale(2));
        write("c.csv", sale(3));
        write("c (1).csv", Files.readString(folder.resolve("c.csv")));
        for (String litter : List.of(".DS_Store", "__MACOSX/x", "Thumbs.db", "~$x.xlsx", "d.csv.part", ".git/x")) {
            write(litter, "\0\1");
        }

        FolderResult first = run(folder);
        assertThat(first.files()).extracting(ImportedFile::file).containsExactly("march/b.csv", "c (1).csv", "a.csv");
        assertThat(first.reconciled()).isTrue();
        var before = books.open().head();
        Instant arrived = now;

        now = now.plusSeconds(60);
        FolderResult again = run(folder);
        assertThat(again.files()).extracting(ImportedFile::newLines).containsExactly(0);
        assertThat(again.reconciled()).isTrue();
        assertThat(books.open().head()).isEqualTo(before);
        assertThat(ReconciliationBacklog.of(books)).contains(new ReconciliationBacklog(0, null, arrived));
    }

    @Test
    void aRunWithNothingNewTakesInWhatWasBookedSince() throws IOException {
        write("a.csv", csv(2));
        write("b.csv", sale(3));
        assertThat(run(folder).latest().breaks()).hasSize(1);
        assertThat(ReconciliationBacklog.of(books))
                .contains(new ReconciliationBacklog(1, Instant.parse("2026-03-02T00:00:00Z"), now));

        books.book("2026-03-04T09:00:00", 100, "S2");

        assertThat(run(folder).reconciled()).isTrue();
    }

    @Test
    void anUnreadableFileImportsNothingAndHoldsUpNoOther() throws IOException {
        write("good.csv", sale(2));
        write("bad.csv", csv(3) + "2026-03-03,X,seven\n");

        FolderResult result = run(folder);

        assertThat(result.unreadable()).singleElement().asString().contains("bad.csv, line 3", "seven");
        assertThat(result.files()).extracting(ImportedFile::file).containsExactly("good.csv");
        assertThat(result.latest().breaks()).isEmpty();
        assertThat(result.reconciled()).isFalse();
    }

    @Test
    void aMissingWeekdayIsNamedAcrossRunsUntilItArrives() throws IOException {
        write("one/fri.csv", sale(6));
        write("one/mon.csv", sale(9));
        write("two/wed.csv", sale(11));
        write("three/thu.csv", sale(12));
        assertThat(run(folder.resolve("one")).reconciled()).isTrue();

        assertThat(run(folder.resolve("two")).missing())
                .containsExactly("the day 2026-03-10, between mon.csv and wed.csv");
        FolderResult later = run(folder.resolve("three"));
        assertThat(later.reconciled()).isTrue();
        assertThat(later.notes()).anyMatch(note -> note.contains("2026-03-10"));

        write("two/tue.csv", csv(10));
        assertThat(run(folder.resolve("two")).missing()).isEmpty();
    }

    @Test
    void balancesDecideWhatIsMissing() throws IOException {
        write("1", mt940("A", 1, 2, 0));
        write("2", mt940("A", 2, 5, 1));
        assertThat(run(folder).missing()).isEmpty();

        write("4", mt940("A", 4, 11, 7));
        assertThat(run(folder).missing())
                .singleElement()
                .asString()
                .isEqualTo(
                        "statement number 3 and the days 2026-03-06, 2026-03-09, 2026-03-10 (the balances do not join up), between 2 and 4");
    }

    @Test
    void aSkippedNumberNeedsAPersonUnlessTheBalancesJoinUp() {
        Map<String, Long> none = Map.of();
        Map<String, Long> same = Map.of("USD", 5L);
        assertThat(gaps("2026-03-02", 7, "2026-03-03", 9, none)).containsExactly("statement number 8 true");
        assertThat(gaps("2026-03-02", 7, "2026-03-05", 8, none)).isEmpty();
        assertThat(gaps("2026-03-02", 7, "2026-03-05", 9, same))
                .containsExactly("statement number 8 (the balances join up) false");
        assertThat(gaps("2025-12-31", 250, "2026-01-01", 1, none)).isEmpty();
        assertThat(gaps("2025-12-31", 250, "2026-01-01", 3, none)).containsExactly("statement numbers 1, 2 true");
    }

    private List<String> gaps(String day, long number, String nextDay, long nextNumber, Map<String, Long> balances) {
        return StatementGap.among(List.of(received(day, number, balances), received(nextDay, nextNumber, balances)))
                .stream()
                .map(gap -> gap.what() + " " + gap.needsPerson())
                .toList();
    }

    private ReceivedFile received(String date, long number, Map<String, Long> balances) {
        LocalDate day = LocalDate.parse(date);
        return new ReceivedFile(
                date, null, "", now, List.of(new ReceivedFile.Period(day, day, false, number, balances, balances)));
    }

    @Test
    void filesOfSeveralBankAccountsAreNeverMixed() throws IOException {
        write("a", mt940("111", 1, 2, 0));
        write("b", mt940("222", 1, 2, 0));
        assertThatThrownBy(() -> run(folder)).hasMessageContaining("--their-account: [111, 222]");
        assertThat(books.open().head()).isNull();

        theirAccount = "222";
        assertThat(run(folder).files()).extracting(ImportedFile::file).containsExactly("b");
    }

    @Test
    void anArchiveInAnyOrderGivesEveryDayAndADryRunStoresNothing() throws IOException {
        List<Integer> days =
                new ArrayList<>(IntStream.rangeClosed(2, 20).boxed().toList());
        Collections.shuffle(days, new Random(16));
        List<Map.Entry<String, byte[]>> members = new ArrayList<>();
        days.forEach(
                day -> members.add(Map.entry(members.size() + ".csv", sale(day).getBytes(UTF_8))));
        members.add(Map.entry("README.txt", "Your statements.".getBytes(UTF_8)));
        members.add(Map.entry("Thumbs.db", new byte[] {0}));
        Path archive = zip(members);

        for (boolean dry : List.of(true, false)) {
            dryRun = dry;
            assertThat(books.open().head()).isNull();
            FolderResult result = run(archive);
            assertThat(result.files()).hasSize(19).extracting(ImportedFile::to).isSorted();
            assertThat(result.reconciled()).isTrue();
            assertThat(result.json().get("new_lines").asInt()).isEqualTo(19);
            assertThat(result.notes()).contains("not read as a statement: all.zip/README.txt");
        }
    }

    @Test
    void aDamagedMemberIsNamedButASummaryBesideOneStatementIsPassedOver() throws IOException {
        var first = Map.entry("1.csv", sale(2).getBytes(UTF_8));
        var other = Map.entry("2.csv", "total\n5\n".getBytes(UTF_8));
        FolderResult alone = run(zip(List.of(first, other)));
        assertThat(alone.single() && alone.reconciled()).isTrue();

        assertThat(run(zip(List.of(first, other, Map.entry("3.csv", sale(3).getBytes(UTF_8)))))
                        .unreadable())
                .singleElement()
                .asString()
                .contains("all.zip, member 2.csv");
    }

    @Test
    void packedMembersCountTogetherAgainstTheLimit() throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(packed)) {
            out.write((csv(2) + "\n".repeat(MAX_UNPACKED_BYTES / 2)).getBytes(UTF_8));
        }
        Path archive = zip(List.of(Map.entry("a.gz", packed.toByteArray()), Map.entry("b.gz", packed.toByteArray())));

        assertThatThrownBy(() -> run(archive)).hasMessageContaining("all.zip: it unpacks to more than");
    }

    @Test
    void anEmptyFolderIsAMistakeOnlyBeforeTheFirstStatement() throws IOException {
        Path empty = Files.createDirectory(folder.resolve("empty"));
        assertThatThrownBy(() -> run(empty)).hasMessageContaining("holds no statement");

        run(write("a.csv", sale(2)));
        assertThat(run(empty).reconciled()).isTrue();
        run(write("b.csv", csv(3)));
        assertThat(run(empty).reconciled()).isFalse();
    }

    @Test
    void theRepeatsOfEveryFileAreListed() throws IOException {
        write("a.csv", sale(2));
        write("b.csv", sale(3) + "2026-03-02,S2,1.00\n");
        write("c.csv", sale(4));

        FolderResult result = run(folder);

        assertThat(result.files()).extracting(file -> file.repeats().size()).containsExactly(0, 1, 0);
        assertThat(Json.MAPPER
                        .readTree(Json.write(result))
                        .at("/repeats/0/reference")
                        .asText())
                .isEqualTo("S2");
    }

    @Test
    void anEntryThatWaitsForTheFinalStatementNeedsNoPerson() throws IOException {
        sale(2);
        books.book("2026-03-02T15:00:00", 700, "afternoon");
        write("noon/z", ":20:X\n:25:A\n:28C:1\n:34F:USD0,\n:61:260302C1,00NTRFS2\n");
        assertThat(run(folder.resolve("noon")).reconciled()).isTrue();
        assertThat(run(Files.createDirectory(folder.resolve("empty"))).reconciled())
                .isTrue();

        write("noon/a", mt940("A", 1, 2, 0));
        assertThat(run(folder.resolve("noon")).reconciled()).isFalse();
        assertThat(run(folder.resolve("empty")).reconciled()).isFalse();
    }

    @Test
    void onOneDayInterimGoesBeforeFinal() throws IOException {
        sale(2);
        write("a", mt940("A", 1, 2, 0));
        write("z", ":20:X\n:25:A\n:28C:1\n:34F:USD0,\n:61:260302C1,00NTRFOTHER\n");

        FolderResult result = run(folder);

        assertThat(result.files()).extracting(ImportedFile::file).containsExactly("z", "a");
        assertThat(result.files()).extracting(ImportedFile::newLines).containsExactly(1, 0);
        assertThat(result.reconciled()).isTrue();
    }

    private FolderResult run(Path path) throws IOException {
        String name = String.valueOf(path.getFileName());
        try (StatementFolder statements = new StatementFolder(new StatementFolder.Reading(
                StatementProfile.NONE, new Currencies(Map.of()), "USD", MAX_UNPACKED_BYTES))) {
            if (Files.isDirectory(path)) {
                statements.addFolder(path, null);
            } else {
                statements.addFile(path, name, name);
            }
            return new FolderImport(
                            books,
                            statements,
                            name,
                            file -> new ImportRequest(file, theirAccount, null, null, null, false, dryRun),
                            new FolderImport.Limits(1_000, 1_000),
                            InstantSource.fixed(now))
                    .run();
        }
    }

    /** Books a sale on that day of March, and gives the day's statement. */
    private String sale(int day) {
        books.book("2026-03-%02dT10:00:00".formatted(day), 100, "S" + day);
        return csv(day);
    }

    private static String csv(int day) {
        return "date,reference,amount\n2026-03-%02d,S%d,1.00\n".formatted(day, day);
    }

    private static String mt940(String account, int number, int day, int opening) {
        return """
                :20:X
                :25:%1$s
                :28C:%2$d/1
                :60F:C2603%3$02dUSD%4$d,00
                :61:2603%3$02dC1,00NTRFS%3$d
                :62F:C2603%3$02dUSD%5$d,00
                """.formatted(account, number, day, opening, opening + 1);
    }

    private Path write(String name, String text) throws IOException {
        Path file = folder.resolve(name);
        Files.createDirectories(file.resolveSibling("."));
        return Files.writeString(file, text);
    }

    private Path zip(List<Map.Entry<String, byte[]>> members) throws IOException {
        Path file = folder.resolve("all.zip");
        try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(file))) {
            for (Map.Entry<String, byte[]> member : members) {
                out.putNextEntry(new ZipEntry(member.getKey()));
                out.write(member.getValue());
            }
        }
        return file;
    }
}
