package dev.twinbook.app.recovery;

import static java.util.Objects.requireNonNull;

import dev.twinbook.app.Failure;
import dev.twinbook.app.client.HttpCalls;
import dev.twinbook.app.config.CityConfig;
import dev.twinbook.app.config.ConfigFile;
import dev.twinbook.app.config.Deployment;
import dev.twinbook.app.config.RedisConfig;
import dev.twinbook.app.local.Sandbox;
import dev.twinbook.app.local.SandboxFile;
import dev.twinbook.app.local.SandboxKind;
import dev.twinbook.app.local.SandboxLayout;
import dev.twinbook.app.local.SandboxRequest;
import dev.twinbook.audit.backup.BooksProfile;
import dev.twinbook.audit.drill.Drill;
import dev.twinbook.projections.redis.RedisSettings;
import dev.twinbook.runtime.database.Database;
import dev.twinbook.runtime.job.Parallel;
import dev.twinbook.runtime.job.TempFolder;
import dev.twinbook.runtime.job.Waiting;
import dev.twinbook.sandbox.ServerFolder;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A drill's sandbox, in a temporary folder. It goes when it is closed, or when this process is told to end. */
public final class DrillStage implements Drill.Stage, AutoCloseable {
    private record Prepared(Sandbox sandbox, CityConfig city, Database database) {}

    private static final String CITY = "local";
    private static final Duration TIME_TO_STOP = Duration.ofSeconds(30);

    /**
     * The copy need not outlive a crash, so its SQL tables get no write-ahead log and no vacuum. The relay's heartbeat is
     * published, which takes that log.
     */
    private static final String UNLOGGED_BOOKS = """
            create schema drill;
            create function drill.unlog() returns event_trigger language plpgsql as $$
            declare
              created regclass;
            begin
              for created in
                select distinct oid from pg_event_trigger_ddl_commands() join pg_class on oid = objid
                where classid = 'pg_class'::regclass and schema_name = 'books' and relkind = 'r'
                  and relname not in ('relay_heartbeat', 'flyway_schema_history')
              loop
                execute format('alter table %s set unlogged, set (autovacuum_enabled = off)', created);
              end loop;
            end $$;
            create event trigger unlog on ddl_command_end when tag in ('CREATE TABLE') execute function drill.unlog()""";

    private final ServerFolder folder = ServerFolder.temporary("twinbook-drill-");
    private final Path dir = folder.resolve("sandbox");
    private final Thread owner = Thread.currentThread();
    private final Thread atExit = new Thread(this::interrupt);
    private volatile boolean closed;
    private volatile boolean cancelled;
    private volatile @Nullable Prepared prepared;

    public DrillStage() {
        Runtime.getRuntime().addShutdownHook(atExit);
    }

    public Path scratch(String name) {
        return folder.resolve(name);
    }

    /** It starts nothing yet. The continuous audit is off, as it would repair what the drill should find. */
    public void prepare(BooksProfile profile) {
        Restores.writeSettings(new ServerFolder(dir), profile, Map.of("audit", Map.of("continuous", false)));
        Sandbox sandbox = new Sandbox(
                dir, SandboxLayout.Request.AS_IT_IS, profile.withoutRedis() ? SandboxKind.LIGHT : SandboxKind.FULL);
        Deployment deployment = ConfigFile.read(Sandbox.configIn(dir));
        CityConfig city = deployment.city(CITY);
        prepared = new Prepared(sandbox, city, Restores.connect(city.postgres()));
    }

    @Override
    public void startDatabase() {
        startPart("postgres");
        database().update(UNLOGGED_BOOKS);
    }

    @Override
    public void startOtherServers() {
        if (prepared().city().kafka() != null) {
            Parallel.each("drill", List.of("kafka", "redis"), this::startPart);
        }
    }

    private void startPart(String part) {
        prepared().sandbox().obey(new SandboxRequest(SandboxRequest.Action.START, CITY, part));
    }

    /** Whether this process was told to end, as by Ctrl-C. */
    public boolean wasCancelled() {
        return cancelled;
    }

    private Prepared prepared() {
        return requireNonNull(prepared);
    }

    @Override
    public String city() {
        return CITY;
    }

    @Override
    public Database database() {
        return prepared().database();
    }

    @Override
    public @Nullable RedisSettings redis() {
        RedisConfig redis = prepared().city().redis();
        return redis == null ? null : redis.settings();
    }

    @Override
    public void start() {
        prepared().sandbox().start();
    }

    @Override
    public long writerSeq(String set) {
        SandboxFile file = SandboxFile.read(dir);
        return new HttpCalls(file.http(CITY), file.token())
                .get("/v1/status")
                .orFail()
                .path("writers")
                .valueStream()
                .filter(writer -> writer.path("set").asText().equals(set))
                .mapToLong(writer -> writer.path("seq").asLong())
                .sum();
    }

    @Override
    public void stopNode() {
        prepared().sandbox().obey(new SandboxRequest(SandboxRequest.Action.STOP, CITY, "nodes"));
    }

    @Override
    public Path stateFolder(String set) {
        return prepared().city().nodes().get(0).stateOf(set);
    }

    /** The drill must have stopped before its folder goes, or it would leave part of the books there. */
    private void interrupt() {
        cancelled = true;
        owner.interrupt();
        Waiting.until(TIME_TO_STOP, () -> {
            // Again and again, as servers may still be starting.
            Prepared running = prepared;
            if (running != null) {
                running.sandbox().kill();
            }
            return closed;
        });
        discard();
    }

    private synchronized void discard() {
        Prepared running = prepared;
        if (running != null) {
            running.database().close();
            running.sandbox().kill();
            running.sandbox().close();
            prepared = null;
        }
        TempFolder.remove(folder.path());
    }

    @Override
    public void close() {
        Thread.interrupted();
        discard();
        closed = true;
        try {
            Runtime.getRuntime().removeShutdownHook(atExit);
        } catch (IllegalStateException alreadyEnding) {
            // This blocks until the end, so that what the interruption broke is not reported as a fault.
            System.exit(Failure.UNREACHABLE);
        }
    }
}
