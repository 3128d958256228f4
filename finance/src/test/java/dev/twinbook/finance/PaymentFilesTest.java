package dev.twinbook.finance;

import static dev.twinbook.finance.FinanceCity.CALLER;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.twinbook.finance.payfile.Debtor;
import dev.twinbook.finance.payfile.FileRecords;
import dev.twinbook.finance.payfile.FileSets;
import dev.twinbook.finance.payfile.FiledPayoutBooker;
import dev.twinbook.finance.payfile.PaymentFile;
import dev.twinbook.finance.payfile.PaymentFiles;
import dev.twinbook.finance.reconcile.ImportRequest;
import dev.twinbook.finance.reconcile.ImportResult;
import dev.twinbook.finance.reconcile.Reconciliation;
import dev.twinbook.finance.reconcile.source.ReconciliationSource;
import dev.twinbook.finance.reconcile.source.ReconciliationSources;
import dev.twinbook.finance.reconcile.source.Subject;
import dev.twinbook.finance.settlement.SetBatches;
import dev.twinbook.finance.statement.EntryKind;
import dev.twinbook.finance.statement.Section;
import dev.twinbook.finance.statement.Statement;
import dev.twinbook.finance.statement.StatementEntry;
import dev.twinbook.finance.statement.StatementFormat;
import dev.twinbook.ledger.command.CommandReader;
import dev.twinbook.ledger.command.KnownChannels;
import dev.twinbook.ledger.rules.Command;
import dev.twinbook.ledger.rules.FiledPayouts;
import dev.twinbook.runtime.job.Progress;
import dev.twinbook.schemas.reply.Status;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.time.Instant;
import java.time.InstantSource;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class PaymentFilesTest {
    private static final String IBAN = "de02 1203 0000 0000 2020 51";
    private static final FinanceCity BOOKS = new FinanceCity();
    private static final Set<String> CHANNELS = Set.of("once", "lines", "lossy", "unsafe", "forgotten", "charged");
    private static final CommandReader READER =
            new CommandReader(BOOKS.city.site.sets(), BOOKS.currencies, new KnownChannels(CHANNELS, CHANNELS));
    private static final FileRecords RECORDS = new FileRecords(BOOKS.view, BOOKS.control);

    private final AtomicLong generationOfB = new AtomicLong(1);
    private final AtomicLong safeSeq = new AtomicLong(Long.MAX_VALUE);
    private final FileSets sets = new FileSets(
            new SetBatches(BOOKS.sender, BOOKS.city.site.writers()),
            () -> List.of("a", "b"),
            set -> set.equals("b") ? generationOfB.get() : 1,
            set -> safeSeq.get());
    private final PaymentFiles files = new PaymentFiles(
            RECORDS,
            sets,
            CHANNELS.stream()
                    .collect(Collectors.toMap(
                            name -> name, name -> new Debtor("Market", "DE89370400440532013000", null))),
            ZoneOffset.UTC,
            InstantSource.system());

    @AfterAll
    static void stop() {
        BOOKS.close();
    }

    private static Command payout(String channel, String account, long amount, String currency, String iban) {
        return READER.readFields(Map.of(
                "id",
                UUID.randomUUID().toString(),
                "type",
                "payout",
                "account",
                account,
                "channel",
                channel,
                "amount",
                amount,
                "currency",
                currency,
                "destination",
                iban,
                "name",
                "Müller & <Söhne> Αθήνα"));
    }

    private static void payOut(String channel, String account, long amount) {
        BOOKS.open("EUR", account);
        assertThat(BOOKS.send(payout(channel, account, amount, "EUR", IBAN)).status())
                .isEqualTo(Status.PENDING);
    }

    private PaymentFile make(String channel) {
        return requireNonNull(files.make(CALLER, channel, Progress.UNWATCHED).file());
    }

    private String xml(PaymentFile file) throws IOException {
        byte[] gzip = files.content(file.channel(), file.id(), Progress.UNWATCHED);
        return new String(new GZIPInputStream(new ByteArrayInputStream(gzip)).readAllBytes(), UTF_8);
    }

    private static Progress dyingAt(String step, long done) {
        return (at, count, total) -> {
            if (at.contains(step) && count >= done) {
                throw new CancellationException();
            }
        };
    }

    @Test
    void eachPayoutIsInOneFileWhateverDiesWhen() throws IOException {
        payOut("once", "one@a", 1250);
        payOut("once", "two@b", 5);
        for (Progress death : List.of(dyingAt("putting", 0), dyingAt("putting", 1), dyingAt("storing", 0))) {
            assertThatThrownBy(() -> files.make(CALLER, "once", death)).isInstanceOf(CancellationException.class);
        }
        List<CompletableFuture<PaymentFiles.Made>> runs = Stream.generate(() -> CompletableFuture.supplyAsync(
                        () -> files.make(CALLER, "once", Progress.UNWATCHED), work -> new Thread(work).start()))
                .limit(2)
                .toList();
        assertThat(runs.stream().map(CompletableFuture::join).filter(made -> made.file() != null))
                .hasSize(1);
        assertThat(files.list("once")).hasSize(1);
        String xml = xml(files.list("once").get(0));
        assertThat(xml)
                .contains("<NbOfTxs>2<", "<CtrlSum>12.55<", ">DE02120300000000202051<", ">Muller + Sohne Athena<");

        payOut("once", "three@a", 7);
        assertThat(xml(make("once"))).contains("<NbOfTxs>1<", "<CtrlSum>0.07<");
        assertThat(xml(files.list("once").get(0))).isEqualTo(xml);
    }

    @Test
    void noFileIsMadeUntilItsEventsAreDurable() {
        payOut("unsafe", "unsafe@a", 9);
        safeSeq.set(0);
        assertThatThrownBy(() -> files.make(CALLER, "unsafe", dyingAt("the other city", 0)))
                .isInstanceOf(CancellationException.class);
        assertThat(files.list("unsafe")).isEmpty();
    }

    @Test
    void afterALossAnOperatorMustConfirm() {
        payOut("lossy", "lossy@a", 9);
        generationOfB.set(2);
        assertThatThrownBy(() -> make("lossy")).hasMessageContaining("--confirm");
        files.confirm(CALLER, "lossy");
        assertThat(make("lossy").content().sum()).isEqualTo(9);
    }

    @Test
    void aPayoutWhoseFileTheControlSetLostWaitsAgainOnceConfirmed() {
        payOut("forgotten", "forgotten@a", 9);
        String step = files.waiting("forgotten").payouts().get(0).id();
        BOOKS.send(new FiledPayouts.FilePayout(step, "TB20260101000000000AAAAAAAA", null).command("a"));

        assertThat(files.waiting("forgotten").payouts()).hasSize(1);
        assertThat(files.make(CALLER, "forgotten", Progress.UNWATCHED).file()).isNull();
        files.confirm(CALLER, "forgotten");
        assertThat(make("forgotten").content().sum()).isEqualTo(9);
    }

    @Test
    void aReturnLessTheBanksChargeIsBookedWithThatFee() {
        payOut("charged", "charged@a", 100);
        String step = files.waiting("charged").payouts().get(0).id();
        make("charged");

        assertThat(reconcile("charged", true, line(-100, step), line(50, step)).breaks())
                .hasSize(1);
        for (int run = 0; run < 2; run++) {
            assertThat(reconcile("charged", false, line(-100, step), line(95, step))
                            .breaks())
                    .isEmpty();
            assertThat(BOOKS.balance("charged@a")).isEqualTo(-5);
        }
    }

    @Test
    void refusesWhatSepaCannotCarry() {
        assertThatThrownBy(() -> payout("once", "x", 1, "USD", IBAN)).hasMessageContaining("currency");
        assertThatThrownBy(() -> payout("once", "x", 1, "EUR", "DE03120300000000202051"))
                .hasMessageContaining("IBAN");
        assertThatThrownBy(() -> payout("once", "x", 100_000_000_000L, "EUR", IBAN))
                .hasMessageContaining("amount");
    }

    @Test
    void aStatementCompletesAndReturnsOnlyByIds() {
        payOut("lines", "paid@a", 100);
        payOut("lines", "back@b", 40);
        String back = files.waiting("lines").payouts().get(1).id();
        String file = make("lines").id();

        ImportResult unnamed = reconcile("lines", true, line(-140, "payouts"), line(-139, file));
        assertThat(unnamed.breaks()).hasSize(2);
        assertThat(unnamed.notes()).isEmpty();
        StatementEntry[] lines = {line(-140, file), line(40, back.toUpperCase(Locale.ROOT))};
        assertThat(reconcile("lines", true, lines).reconciled()).isTrue();
        assertThat(BOOKS.balance("back@b")).isEqualTo(-40);

        ImportResult result = reconcile("lines", false, lines);
        assertThat(result.breaks()).isEmpty();
        assertThat(result.notes()).containsExactly("payouts completed: 2; returned: 1");
        assertThat(reconcile("lines", false, lines).reconciled()).isTrue();
        assertThat(Stream.of("paid@a", "back@b", "sys.channel.lines.EUR@a", "sys.channel.lines.EUR@b")
                        .map(BOOKS::balance))
                .containsExactly(-100L, 0L, 100L, 0L);
    }

    private static StatementEntry line(long amount, String reference) {
        return new StatementEntry(
                1,
                "",
                LocalDate.now(ZoneOffset.UTC),
                null,
                null,
                amount,
                0,
                "EUR",
                null,
                EntryKind.OTHER,
                reference,
                "",
                List.of(),
                List.of(),
                List.of(),
                "",
                "",
                List.of());
    }

    private ImportResult reconcile(String channel, boolean dryRun, StatementEntry... lines) {
        ReconciliationSource source = new ReconciliationSources(
                        BOOKS.city.site.database(),
                        () -> BOOKS.reports.calendar().period(FinanceCity.ALL_TIME, Progress.UNWATCHED),
                        BOOKS.view,
                        BOOKS.control,
                        new ReconciliationSources.Settings(
                                ZoneOffset.UTC,
                                Map.of(),
                                CHANNELS,
                                Map.of(channel, new FiledPayoutBooker(channel, RECORDS, sets))))
                .of(new Subject(channel, null), CALLER);
        Statement statement = new Statement(
                StatementFormat.values()[0],
                List.of(new Section("", "EUR", false, null, null, null, null, null, List.of(lines))),
                List.of(),
                List.of());
        ImportRequest request = new ImportRequest("statement", null, null, null, null, false, dryRun);
        return new Reconciliation(source, source.open(), request, Instant.now()).run(statement, 1_000);
    }
}
