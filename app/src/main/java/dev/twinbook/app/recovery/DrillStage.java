package dev.twinbook.app.recovery;

import static java.util.Objects.requireNonNull;

import dev.twinbook.app.Failure;
import dev.twinbook.app.client.HttpCalls;
import dev.twinbook.app.config.CityConfig;
import dev.twinbook.app.config.ConfigFile;
import dev.twinbook.app.config.Deployment;
import dev.twinbook.app.local.Sandbox;
import dev.twinbook.app.local.SandboxFile;
import dev.twinbook.app.local.SandboxLayout;
import dev.twinbook.app.local.SandboxRequest;
import dev.twinbook.audit.backup.BooksProfile;
import dev.twinbook.audit.drill.Drill;
import dev.twinbook.projections.redis.RedisSettings;
import dev.twinbook.runtime.database.Database;
import dev.twinbook.runtime.job.TempFolder;
import dev.twinbook.runtime.job.Waiting;
import dev.twinbook.sandbox.ServerFolder;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A drill's sandbox, in a temporary folder. It goes when it is closed, or when this process is told to end. */
public final class DrillStage implements Drill.Stage, AutoCloseable {
    private record Prepared(Sandbox sandbox, CityConfig city, Database database) {}

    private static final String CITY = "local";
    private static final Duration TIME_TO_STOP = Duration.ofSeconds(30);

    private final ServerFolder folder = ServerFolder.temporary("twinbook-drill-");
    private final Path dir = folder.resolve("sandbox");
    private final Thread owner = Thread.currentThread();
    private final Thread atExit = new Thread(this::interrupt);
    private volatile boolean closed;
    private volatile @Nullable Prepared prepared;

    public DrillStage() {
        Runtime.getRuntime().addShutdownHook(atExit);
    }

    public Path scratch(String name) {
        return folder.resolve(name);
    }

    /** Starts PostgreSQL alone. The continuous audit is off, as it would repair what the drill should find. */
    public void prepare(BooksProfile profile) {
        Restores.writeSettings(new ServerFolder(dir), profile, Map.of("audit", Map.of("continuous", false)));
        Sandbox sandbox = new Sandbox(dir, SandboxLayout.Request.AS_IT_IS);
        Deployment deployment = ConfigFile.read(Sandbox.configIn(dir));
        CityConfig city = deployment.city(CITY);
        prepared = new Prepared(sandbox, city, Restores.connect(city.postgres()));
        Restores.startDatabases(sandbox, deployment);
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
    public RedisSettings redis() {
        return prepared().city().redis().settings();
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
