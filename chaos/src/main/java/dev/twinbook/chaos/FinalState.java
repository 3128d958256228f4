package dev.twinbook.chaos;

import static dev.twinbook.chaos.TwoCitySetup.HOME;
import static dev.twinbook.chaos.TwoCitySetup.PAIR;

import dev.twinbook.app.client.HttpCalls;
import dev.twinbook.bench.BenchRun;
import dev.twinbook.bench.BenchSandbox;
import dev.twinbook.chaos.checker.CampaignHistory;
import dev.twinbook.chaos.checker.CampaignHistory.BankLine;
import dev.twinbook.chaos.checker.CampaignHistory.Copy;
import dev.twinbook.chaos.checker.CampaignHistory.Logged;
import dev.twinbook.chaos.checker.CampaignHistory.Posting;
import dev.twinbook.chaos.checker.CampaignHistory.Snapshot;
import dev.twinbook.chaos.checker.Checker;
import dev.twinbook.chaos.checker.Violations;
import dev.twinbook.sandbox.ServerFolder;
import dev.twinbook.schemas.EnumNames;
import dev.twinbook.schemas.event.Event;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Lets the books come to rest after a campaign, and judges what the cities and the bank then hold. */
final class FinalState {
    private static final String EVENTS = "select sum(seq) from ledger.heads where set_name <> 'sys'";
    private static final String UNFINISHED = "select (" + EVENTS + ")" + """
             - (select coalesce(sum(seq), 0) from books.positions)
             + (select count(*) from books.orders where deadline is not null or state in ('paying', 'paid'))
             + (select count(*) from books.holds where state = 'held')""";

    private final TwoCitySetup trial;
    private final BenchSandbox product;

    /** The copies share equal events, or a long campaign would need four times the memory. */
    private final Map<Logged, Logged> known = new HashMap<>();

    FinalState(TwoCitySetup trial) {
        this.trial = trial;
        this.product = trial.product();
    }

    /**
     * @param keep a folder for the history, which is written before it is judged
     * @throws IllegalStateException if the checker or the audit finds a broken promise
     */
    CampaignHistory judge(Recorder recorder, @Nullable Path keep) throws IOException {
        for (String set : PAIR) {
            trial.await(set + " pairs again", () -> PAIR.stream().anyMatch(city -> trial.writes(set, city, "paired")));
        }
        CampaignHistory history = gather(recorder);
        if (keep != null) {
            history.write(new ServerFolder(keep).resolve("history.json.gz"));
        }
        Violations violations = Checker.check(history);
        BenchRun.require(violations.broken().isEmpty(), "no promise is broken:" + violations);
        trial.twinbook("audit");
        return history;
    }

    private CampaignHistory gather(Recorder recorder) throws IOException {
        awaitRest();
        Map<String, List<Logged>> logs = new HashMap<>();
        List<Copy> copies = new ArrayList<>();
        for (String set : PAIR) {
            List<Logged> log = log(set, set);
            logs.put(set, log);
            copies.add(new Copy("the log in " + TwoCitySetup.other(set), set, log(TwoCitySetup.other(set), set)));
            for (String city : PAIR) {
                copies.add(new Copy("Kafka in " + city, set, topic(city, set, log.size())));
                product.awaitProjections(city, "shop@" + set, TwoCitySetup.TIMEOUT);
            }
        }
        return new CampaignHistory(
                List.copyOf(recorder.sent),
                List.copyOf(recorder.answers),
                List.copyOf(recorder.reads),
                logs,
                copies,
                statement(),
                List.copyOf(recorder.closes),
                List.copyOf(recorder.files));
    }

    private void awaitRest() {
        try (Connection home = product.sql(HOME);
                Connection backup = product.sql(TwoCitySetup.BACKUP)) {
            trial.await(
                    "every deadline passes, and both cities' logs and tables catch up",
                    () -> BenchSandbox.number(home, UNFINISHED) == 0
                            && BenchSandbox.number(backup, UNFINISHED) == 0
                            && BenchSandbox.number(home, EVENTS) == BenchSandbox.number(backup, EVENTS));
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    private List<Logged> log(String city, String set) {
        List<Logged> events = new ArrayList<>();
        new StoredCopies(product, city, set).readLog(event -> events.add(plain(event)));
        return events;
    }

    private List<Logged> topic(String city, String set, long head) {
        List<Logged> events = new ArrayList<>();
        new StoredCopies(product, city, set)
                .readTopic(
                        event -> events.add(plain(event)),
                        () -> events.stream().anyMatch(event -> event.seq() >= head));
        return events;
    }

    private Logged plain(Event event) {
        Logged logged = new Logged(
                event.seq(),
                event.time().toEpochMilli() * 1000,
                event.command(),
                EnumNames.of(event.status()),
                event.reason() == null ? "" : EnumNames.of(event.reason()),
                event.steps().isEmpty() ? "" : event.steps().get(0).id(),
                event.entries().stream()
                        .map(entry -> new Posting(entry.account(), entry.amount()))
                        .toList(),
                event.accounts().stream()
                        .map(account ->
                                new Snapshot(account.account(), account.version(), account.balance(), account.held()))
                        .toList());
        return known.computeIfAbsent(logged, first -> first);
    }

    List<BankLine> statement() throws IOException {
        HttpCalls bank = product.bank();
        try (InputStream csv = bank.download("/statement").body()) {
            return new String(csv.readAllBytes(), StandardCharsets.UTF_8)
                    .lines()
                    .skip(1)
                    .map(line -> line.split(",", -1))
                    .map(cells -> new BankLine(
                            cells[1], new BigDecimal(cells[2]).movePointRight(2).longValueExact()))
                    .toList();
        }
    }
}
