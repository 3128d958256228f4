package dev.twinbook.audit.backup;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.twinbook.ledger.command.CommandReader;
import dev.twinbook.ledger.command.Currencies;
import dev.twinbook.ledger.command.InvalidException;
import dev.twinbook.ledger.control.ControlView;
import dev.twinbook.ledger.control.SetDirectory;
import dev.twinbook.ledger.control.SetSpec;
import dev.twinbook.ledger.log.Batch;
import dev.twinbook.ledger.log.Epochs;
import dev.twinbook.ledger.log.LogHead;
import dev.twinbook.ledger.log.PostgresLog;
import dev.twinbook.ledger.rules.Caller;
import dev.twinbook.ledger.rules.Command;
import dev.twinbook.ledger.rules.DecisionContext;
import dev.twinbook.ledger.rules.Fold;
import dev.twinbook.ledger.rules.PutSetting;
import dev.twinbook.ledger.rules.Rules;
import dev.twinbook.ledger.state.StoredState;
import dev.twinbook.projections.cut.Cuts;
import dev.twinbook.projections.sql.ReadTables;
import dev.twinbook.projections.sql.SqlStore;
import dev.twinbook.projections.store.Checkpoint;
import dev.twinbook.projections.store.ProjectionStore;
import dev.twinbook.runtime.database.Database;
import dev.twinbook.runtime.database.PostgresSettings;
import dev.twinbook.runtime.job.TempFolder;
import dev.twinbook.sandbox.TestServers;
import dev.twinbook.schemas.avro.Schemas;
import dev.twinbook.schemas.command.CommandMessage;
import dev.twinbook.schemas.event.Cause;
import dev.twinbook.schemas.event.Event;
import dev.twinbook.schemas.json.CommandJson;
import dev.twinbook.schemas.json.Json;
import dev.twinbook.schemas.json.MalformedJsonException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A real log of the Sets a and b, written by the real rules at times that a test chooses. */
public final class WrittenLogs implements AutoCloseable {
    public static final Instant START = Instant.parse("2026-03-01T00:00:00Z");

    public final PostgresSettings settings =
            new PostgresSettings(TestServers.freshDatabase().uri());
    public final Database database = new Database(settings, "test", 2, Duration.ofMinutes(1));
    public final PostgresLog log = new PostgresLog(database);
    private final Map<String, StoredState> states = new HashMap<>();
    private final TempFolder scratch = new TempFolder(Path.of(System.getProperty("java.io.tmpdir")));
    private final CommandReader reader;

    public WrittenLogs() {
        log.install();
        PutSetting sets = SetDirectory.listing(
                List.of(new SetSpec("a", "here", null, false), new SetSpec("b", "here", null, false)));
        write("sys", 0, null, List.of(Command.repeatable("sys.sets", "sys", sets)));
        ControlView view = new ControlView(log);
        view.refresh();
        reader = new CommandReader(new SetDirectory(view), new Currencies(Map.of()));
    }

    public static Database emptyDatabase() {
        return new Database(new PostgresSettings(TestServers.freshDatabase().uri()), "test", 2, Duration.ofMinutes(1));
    }

    public LogSource source() {
        return source(database);
    }

    public static LogSource source(Database database) {
        return new CityLogs(
                database,
                new Cuts(database, false),
                new BooksProfile(List.of("here"), ZoneId.of("UTC"), Map.of(), false));
    }

    /** One batch, so many seconds after {@link #START}. Single quotes stand for double ones. */
    public List<Event> batch(int second, @Nullable Cause cause, List<String> json) {
        List<Command> commands = new ArrayList<>();
        try {
            for (CommandMessage message : CommandJson.parse(
                            json.toString().replace('\'', '"').getBytes(UTF_8))
                    .commands()) {
                commands.add(reader.read(message));
            }
        } catch (MalformedJsonException | InvalidException e) {
            throw new AssertionError(e);
        }
        return write(commands.get(0).set(), second, cause, commands);
    }

    public void open(int second, String account) {
        batch(second, null, List.of(opening(account)));
    }

    public static String opening(String account) {
        return "{'id':'open-%1$s','type':'open_account','account':'%1$s','currency':'USD','allow_negative':true}"
                .formatted(account);
    }

    public List<Event> write(String set, int second, @Nullable Cause cause, List<Command> commands) {
        StoredState state = states.computeIfAbsent(set, name -> new StoredState(scratch.resolve(name)));
        LogHead head = log.claim(set, Epochs.after(log.head(set).epoch())).orElseThrow();
        Instant time = START.plusSeconds(second);
        List<Event> events = new ArrayList<>();
        for (Command command : commands) {
            DecisionContext context =
                    new DecisionContext(set, 1, head.position().seq() + events.size() + 1, time, 0);
            Event event = requireNonNull(
                    Rules.decide(state, Caller.system("here"), command, context).event());
            if (cause != null) {
                event = Json.MAPPER.convertValue(
                        Json.MAPPER.<ObjectNode>valueToTree(event).putPOJO("cause", cause), Event.class);
            }
            Fold.apply(state, event);
            events.add(event);
        }
        List<byte[]> encoded = events.stream().map(Schemas.EVENTS::encode).toList();
        Batch batch = Batch.seal(set, 1, head.epoch(), time, head.position(), encoded);
        assertThat(log.append(batch)).isTrue();
        state.committed(batch, encoded);
        return events;
    }

    /** Has the SQL tables take a Set's next events. */
    public void project(List<Event> events) {
        String set = events.get(0).set();
        ReadTables.install(database);
        try (SqlStore sql = new SqlStore(settings)) {
            if (sql.checkpoint(set).isEmpty()) {
                sql.clear(set, 0);
            }
            ProjectionStore.Changes changes = sql.begin(set);
            events.forEach(event -> changes.add(event, 0));
            assertThat(changes.commit(sql.checkpoint(set).orElseThrow(), Checkpoint.of(events.get(events.size() - 1))))
                    .isTrue();
        }
    }

    @Override
    public void close() {
        states.values().forEach(StoredState::close);
        scratch.close();
        database.close();
    }
}
