package dev.twinbook.finance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.twinbook.audit.AuditedCity;
import dev.twinbook.finance.close.ClosedDays;
import dev.twinbook.finance.reconcile.ImportRequest;
import dev.twinbook.finance.reconcile.ImportResult;
import dev.twinbook.finance.reconcile.Reconciliation;
import dev.twinbook.finance.reconcile.source.ReconciliationSource;
import dev.twinbook.finance.reconcile.source.ReconciliationSources;
import dev.twinbook.finance.reconcile.source.Subject;
import dev.twinbook.finance.report.AccountSelection;
import dev.twinbook.finance.report.DayCuts;
import dev.twinbook.finance.report.Days;
import dev.twinbook.finance.report.ReportOptions;
import dev.twinbook.finance.report.Reports;
import dev.twinbook.finance.report.sheet.SheetFormat;
import dev.twinbook.finance.statement.read.StatementFile;
import dev.twinbook.finance.statement.read.StatementProfile;
import dev.twinbook.ledger.command.CommandReader;
import dev.twinbook.ledger.command.Currencies;
import dev.twinbook.ledger.command.InvalidException;
import dev.twinbook.ledger.control.ControlView;
import dev.twinbook.ledger.control.ControlWriter;
import dev.twinbook.ledger.rules.BankSteps;
import dev.twinbook.ledger.rules.Caller;
import dev.twinbook.ledger.rules.Command;
import dev.twinbook.ledger.rules.Names;
import dev.twinbook.ledger.rules.StateTable;
import dev.twinbook.ledger.rules.StepPage;
import dev.twinbook.ledger.writer.CommandSender;
import dev.twinbook.projections.sql.SqlStore;
import dev.twinbook.projections.store.Checkpoint;
import dev.twinbook.runtime.job.Progress;
import dev.twinbook.runtime.time.LedgerClock;
import dev.twinbook.schemas.event.Event;
import dev.twinbook.schemas.event.Step;
import dev.twinbook.schemas.json.CommandJson;
import dev.twinbook.schemas.json.Json;
import dev.twinbook.schemas.json.MalformedJsonException;
import dev.twinbook.schemas.reply.Reply;
import dev.twinbook.schemas.reply.Status;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** An audited city with reports. Its SQL tables are fed straight from the log, and can be held back. */
final class FinanceCity implements AutoCloseable {
    static final Caller CALLER = Caller.system("here");
    static final Days ALL_TIME = new Days(null, null, ZoneOffset.UTC);

    final AuditedCity city;
    final Currencies currencies = new Currencies(Map.of("GOLD_9", 3));
    final ControlView view;
    final ControlWriter control;
    final ClosedDays closes;
    final Reports reports;
    final CommandSender sender;
    final CommandReader reader;
    volatile boolean tablesHeldBack;

    private final SqlStore tables;
    private final ScheduledExecutorService feeder = Executors.newSingleThreadScheduledExecutor();
    private final Future<?> feeding;

    FinanceCity() {
        this(new AuditedCity());
    }

    FinanceCity(AuditedCity city) {
        this.city = city;
        view = new ControlView(city.log);
        control = new ControlWriter(view, city.site.writers().of(Names.CONTROL_SET));
        closes = new ClosedDays(view);
        reports = new Reports(
                city.site.books(),
                new DayCuts(city.site.books(), city.audits.cuts(), city.site.books()::headSeq, closes::cuts),
                currencies);
        sender = (caller, commands) ->
                city.site.writers().of(commands.get(0).set()).send(caller, commands);
        reader = new CommandReader(city.site.sets(), currencies, Set.of("bank"));
        tables = new SqlStore(city.postgres);
        city.site.books().bookSets().forEach(set -> tables.clear(set, 0));
        feeding = feeder.scheduleWithFixedDelay(
                () -> city.site.books().bookSets().forEach(this::feed), 0, 10, TimeUnit.MILLISECONDS);
    }

    private void feed(String set) {
        Checkpoint checkpoint = tables.checkpoint(set).orElseThrow();
        List<Event> events = city.log.page(set, checkpoint.seq()).stream()
                .flatMap(batch -> city.log.batchReader().events(batch).stream())
                .toList();
        if (!events.isEmpty() && !tablesHeldBack) {
            var changes = tables.begin(set);
            events.forEach(event -> changes.add(event, 0));
            changes.commit(checkpoint, Checkpoint.of(events.get(events.size() - 1)));
        }
    }

    /** Sends a command, given as its type and then each field's name and value. */
    Reply tryTo(String type, Object... fields) {
        Map<Object, Object> json = new HashMap<>(Map.of("id", UUID.randomUUID().toString(), "type", type));
        for (int i = 0; i < fields.length; i += 2) {
            json.put(fields[i], fields[i + 1]);
        }
        try {
            return send(reader.read(CommandJson.parse(Json.write(json).getBytes(UTF_8))
                    .commands()
                    .get(0)));
        } catch (InvalidException | MalformedJsonException e) {
            throw new AssertionError(e);
        }
    }

    Reply must(String type, Object... fields) {
        Reply reply = tryTo(type, fields);
        assertThat(reply.status()).as(reply.toString()).isNotEqualTo(Status.REJECTED);
        return reply;
    }

    Reply send(Command command) {
        return AuditedCity.soon()
                .until(
                        () -> sender.send(CALLER, List.of(command)).join().get(0),
                        reply -> reply.status() != Status.RETRY);
    }

    void open(String currency, String... accounts) {
        for (String account : accounts) {
            must("open_account", "account", account, "currency", currency, "allow_negative", true);
        }
    }

    Reply pay(String from, String to, long amount) {
        return must("transfer", "from", from, "to", to, "amount", amount, "currency", "USD");
    }

    List<Step> openSteps() {
        return city.site
                .writers()
                .of("a")
                .query(state -> StepPage.after(state, "").steps())
                .join();
    }

    void bankAnswers(Step.Outcome outcome) {
        openSteps().stream()
                .filter(step -> step.kind().atBank())
                .forEach(step -> send(
                        new BankSteps.BankAnswered(step.id(), "bank", step.amount(), step.currency(), outcome, "no")
                                .command("a")));
    }

    long balance(String account) {
        return city.site
                .writers()
                .read(Names.setOf(account), StateTable.ACCOUNTS, account)
                .join()
                .orElseThrow()
                .balance();
    }

    /** The day that ends some time from now, in a zone chosen for that. */
    static Days dayEndingIn(Duration time) {
        Instant midnight = Instant.now().plus(time).plusSeconds(1).truncatedTo(ChronoUnit.SECONDS);
        ZoneId zone = ZoneOffset.ofTotalSeconds(43_200 - (int) ((midnight.getEpochSecond() + 43_200) % 86_400));
        return Days.of(LocalDate.ofInstant(midnight, zone).minusDays(1), zone);
    }

    /** Ends a day after all that was sent so far. */
    static Days endDay() {
        Days day = dayEndingIn(Duration.ZERO);
        AuditedCity.soon().until(() -> Instant.now().isAfter(day.end().orElseThrow()));
        return day;
    }

    static Days dayAfter(Days day) {
        return Days.of(requireNonNull(day.to()).plusDays(1), day.zone());
    }

    byte[] bytes(Reports.Kind kind, Days days, AccountSelection selection, SheetFormat format) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        reports.write(
                kind,
                reports.calendar().period(days, closes.defaultBasis(days), Progress.UNWATCHED),
                selection,
                ReportOptions.NONE,
                format,
                out);
        return out.toByteArray();
    }

    String text(Reports.Kind kind, Days days, AccountSelection selection, SheetFormat format) {
        return new String(bytes(kind, days, selection, format), UTF_8);
    }

    JsonNode json(Reports.Kind kind, Days days, AccountSelection selection) {
        return Json.read(text(kind, days, selection, SheetFormat.JSON), JsonNode.class);
    }

    ReconciliationSources sources(Set<String> channels) {
        return new ReconciliationSources(
                city.site.database(),
                () -> reports.calendar().period(ALL_TIME, Progress.UNWATCHED),
                view,
                control,
                new ReconciliationSources.Settings(ZoneOffset.UTC, Map.of(), channels));
    }

    /** @param lines of date, reference, amount and balance */
    ImportResult reconcile(String account, Path folder, String lines) throws IOException {
        Path file = Files.writeString(
                folder.resolve("bank.csv"), "date,reference,amount,balance,currency\n" + lines.replace("\n", ",USD\n"));
        ReconciliationSource source = sources(Set.of()).of(new Subject(null, account), CALLER);
        ImportRequest request = new ImportRequest("bank.csv", null, null, null, null, false, false);
        return new Reconciliation(source, source.open(), request, LedgerClock.now())
                .run(StatementFile.read(file, StatementProfile.NONE, currencies), 1_000);
    }

    @Override
    public void close() {
        feeding.cancel(false);
        feeder.shutdown();
        tables.close();
        city.close();
    }
}
