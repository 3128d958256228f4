package dev.twinbook.audit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.twinbook.audit.backup.WrittenLogs;
import dev.twinbook.ledger.rules.Command;
import dev.twinbook.ledger.rules.PutSetting;
import dev.twinbook.projections.past.EntityType;
import dev.twinbook.projections.past.EventFilter;
import dev.twinbook.projections.past.EventLines;
import dev.twinbook.projections.past.PastReader;
import dev.twinbook.projections.past.SnapshotSearch;
import dev.twinbook.projections.past.Timeline;
import dev.twinbook.runtime.job.Progress;
import dev.twinbook.schemas.event.Account;
import dev.twinbook.schemas.event.Event;
import dev.twinbook.schemas.event.Order;
import java.io.IOException;
import java.io.StringWriter;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class PastTest {
    private static final List<String> NAMES = List.of("ann@a", "anna@a", "bo@a", "late@a");
    private static final int BATCHES = 24;

    private static final int CREATE_ORDER = 4;

    private static String randomCommand(Random random, int id, int batch) {
        String from = NAMES.get(random.nextInt(NAMES.size()));
        String to = NAMES.get(random.nextInt(NAMES.size() - 1));
        String money = "'amount':" + (1 + random.nextInt(9)) + ",'currency':'USD'";
        String moving = "'from':'%s','to':'%s',%s"
                .formatted(from, to.equals(from) ? "late" : to, money)
                .replace("'from':'late@a','to':'late'", "'from':'bo','to':'ann'");
        int thing = batch / 6;
        return "{'id':'c" + id + "',"
                + switch (batch % 6 == 0 ? CREATE_ORDER : random.nextInt(9)) {
                    case 0 -> "'type':'hold','hold':'h" + thing + "'," + moving;
                    case 1 -> "'type':'release_hold','hold':'h" + thing + "'";
                    case 2 -> "'type':'freeze_account','account':'" + from + "'";
                    case 3 -> "'type':'unfreeze_account','account':'" + from + "'";
                    case CREATE_ORDER ->
                        "'type':'create_order','order':'o" + thing + "','payee':'bo','confirm_within':'P1D'," + money;
                    case 5 -> "'type':'pay_order','order':'o" + thing + "','payer':'ann'";
                    case 6 -> "'type':'refund_order','order':'o" + thing + "','amount':1";
                    default -> "'type':'transfer'," + moving;
                }
                + "}";
    }

    @Test
    void everyPastIsExactWhereverTheTablesStand() {
        try (WrittenLogs logs = new WrittenLogs()) {
            Random random = new Random(11);
            List<Event> events = new ArrayList<>(logs.batch(
                    0, null, NAMES.stream().limit(3).map(WrittenLogs::opening).toList()));
            for (int batch = 1; batch <= BATCHES; batch++) {
                List<String> commands =
                        new ArrayList<>(batch == BATCHES / 2 ? List.of(WrittenLogs.opening("late@a")) : List.of());
                for (int i = 0; i < 3; i++) {
                    commands.add(randomCommand(random, events.size() + i, batch));
                }
                events.addAll(logs.batch(batch / 2, null, commands));
            }
            logs.project(events.subList(0, 31));
            checkEverySeq(logs, events);
            logs.project(events.subList(31, events.size()));
            checkEverySeq(logs, events);

            Timeline timeline = new Timeline(logs.database);
            for (int second = -1; second <= BATCHES; second++) {
                Instant time = WrittenLogs.START.plusSeconds(second);
                assertThat(timeline.seqAt("a", time))
                        .isEqualTo(events.stream()
                                .filter(event -> !event.time().isAfter(time))
                                .count());
            }
        }
    }

    private static void checkEverySeq(WrittenLogs logs, List<Event> events) {
        PastReader past = new PastReader(logs.database);
        Map<String, Account> accounts = new HashMap<>();
        Map<String, Order> orders = new HashMap<>();
        for (Event event : events) {
            event.accounts().forEach(account -> accounts.put(account.account(), account));
            if (event.order() != null) {
                orders.put(event.order().order(), event.order());
            }
            for (String name : NAMES) {
                assertThat(past.account(name, event.seq()))
                        .as("%s at %d", name, event.seq())
                        .isEqualTo(Optional.ofNullable(accounts.get(name)));
            }
            for (String name : List.of("o1@a", "o2@a")) {
                assertThat(past.order(name, event.seq())).isEqualTo(Optional.ofNullable(orders.get(name)));
            }
        }
        assertThat(orders).isNotEmpty();
    }

    @Test
    void aChangeWithoutAnEntryIsFoundFarFromBothEnds() {
        try (WrittenLogs logs = new WrittenLogs()) {
            logs.batch(0, null, List.of(WrittenLogs.opening("quiet"), WrittenLogs.opening("busy")));
            List<Command> noise = Collections.nCopies(
                    45_000, Command.repeatable("sys.noise", "a", new PutSetting("noise", "", null)));
            logs.write("a", 1, null, noise);
            Account frozen = logs.batch(2, null, List.of("{'id':'f','type':'freeze_account','account':'quiet'}"))
                    .get(0)
                    .accounts()
                    .get(0);
            logs.write("a", 3, null, noise);
            SnapshotSearch<Account> search =
                    new SnapshotSearch<>(logs.log, EntityType.ACCOUNTS, Account::version, "quiet@a");
            for (long lastVersion : List.of(0L, 2L, 3L)) {
                assertThat(search.last(0, 90_003, lastVersion)).contains(frozen);
            }
            assertThat(search.last(0, 45_002, 2).orElseThrow().status()).isEqualTo(Account.Status.OPEN);
        }
    }

    @Test
    void eventsAreMergedByTimeAndShowNoSecret() throws IOException {
        try (WrittenLogs logs = new WrittenLogs()) {
            logs.open(1, "first@b");
            logs.write(
                    "sys",
                    2,
                    null,
                    List.of(Command.repeatable("sys.hook", "sys", new PutSetting("hook", "whsec_1", null))));
            logs.open(3, "last@a");
            Map<String, EventLines.Place> places = new TreeMap<>();
            List.of("a", "b", "sys").forEach(set -> places.put(set, new EventLines.Place(0, 0)));
            EventFilter filter = new EventFilter(null, null, null, Set.of(), WrittenLogs.START.plusSeconds(1), null);
            StringWriter out = new StringWriter();
            assertThat(new EventLines(logs.database, filter).print(places, 2, out, Progress.UNWATCHED))
                    .isEqualTo(2);
            assertThat(new EventLines(logs.database, filter).print(places, 9, out, Progress.UNWATCHED))
                    .isEqualTo(1);
            assertThat(out.toString())
                    .containsSubsequence("first@b", "\"hook\"", "last@a")
                    .doesNotContain("whsec_1")
                    .hasLineCount(3);
        }
    }
}
