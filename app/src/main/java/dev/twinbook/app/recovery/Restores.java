package dev.twinbook.app.recovery;

import dev.twinbook.app.Failure;
import dev.twinbook.app.config.ConfigFile;
import dev.twinbook.app.config.Deployment;
import dev.twinbook.app.config.PostgresConfig;
import dev.twinbook.app.local.Sandbox;
import dev.twinbook.app.local.SandboxLayout;
import dev.twinbook.app.local.SandboxRequest;
import dev.twinbook.audit.backup.BooksProfile;
import dev.twinbook.audit.restore.Restore;
import dev.twinbook.audit.restore.RestorePoint;
import dev.twinbook.ledger.control.SetSpec;
import dev.twinbook.ledger.log.PostgresRequirements;
import dev.twinbook.runtime.database.Database;
import dev.twinbook.runtime.job.Progress;
import dev.twinbook.sandbox.ServerFolder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.Yaml;

/** Gives a restore the databases of a deployment, or those of a new sandbox. */
public final class Restores {
    /** In a sandbox's folder, from the start of a restore until its end. */
    private static final String UNFINISHED = "restore-unfinished";

    private static final String SETTINGS = "settings.yaml";
    private static final Duration MAX_STATEMENT = Duration.ofMinutes(10);

    private Restores() {}

    /** For {@code up}, which must not open half a sandbox. */
    public static void requireFinished(Path dir) {
        if (Files.exists(dir.resolve(UNFINISHED))) {
            throw Failure.usage("a restore into " + dir + " has not finished; run it again");
        }
    }

    public static Restore.Result intoDeployment(RestorePoint point, Deployment deployment, Progress progress) {
        Failure.refuseIfAny(point.units().contradictedBy(deployment.units()));
        deployment.cities().values().forEach(city -> {
            try (Database database = connect(city.postgres())) {
                Failure.refuseIfAny(PostgresRequirements.problems(database, city.kafka() != null));
            }
        });
        try (Database witness = deployment.witness() == null ? null : connect(deployment.witness())) {
            return fill(point, deployment, witness, progress);
        }
    }

    public static Restore.Result intoSandbox(RestorePoint point, Path dir, Progress progress) {
        BooksProfile profile = point.logs().manifest().profile().with(point.units());
        ServerFolder folder = claim(dir);
        writeSettings(folder, profile, Map.of());
        Restore.Result result;
        try (Sandbox sandbox = new Sandbox(dir, layout(point, profile.cities()))) {
            Deployment deployment = ConfigFile.read(Sandbox.configIn(dir));
            startDatabases(sandbox, deployment);
            result = fill(point, deployment, null, progress);
        }
        folder.delete(UNFINISHED);
        return result;
    }

    private static ServerFolder claim(Path dir) {
        if (Files.exists(dir.resolve(UNFINISHED))) {
            return emptied(new ServerFolder(dir));
        }
        String[] files = dir.toFile().list();
        if (files == null ? Files.exists(dir) : !Stream.of(files).allMatch(name -> name.startsWith(".draft"))) {
            throw Failure.usage(dir + " is not empty; restore only into a new --dir");
        }
        ServerFolder folder = new ServerFolder(dir);
        folder.write(UNFINISHED, "Run 'twinbook restore' again.\n");
        return folder;
    }

    /** Removes what a restore that was cut short has left. Taking the sandbox ends any server that outlived it. */
    private static ServerFolder emptied(ServerFolder folder) {
        new Sandbox(folder.path(), SandboxLayout.Request.AS_IT_IS).close();
        List.of("cities", "witness", "up", SETTINGS).forEach(folder::delete);
        return folder;
    }

    /** The stored Sets count, so the layout only has to add none that it can avoid. */
    private static SandboxLayout.Request layout(RestorePoint point, List<String> configured) {
        List<String> cities = Stream.concat(configured.stream(), point.cities().stream())
                .distinct()
                .toList();
        List<String> names = point.sets().stream().map(SetSpec::name).toList();
        long further = IntStream.rangeClosed(2, names.size())
                .takeWhile(number -> cities.stream().allMatch(city -> names.contains(city + "-" + number)))
                .count();
        return new SandboxLayout.Request(cities, 1 + (int) further, null, null);
    }

    static void writeSettings(ServerFolder folder, BooksProfile profile, Map<String, Object> more) {
        Map<String, Object> settings = new TreeMap<>(more);
        if (!profile.zone().normalized().equals(ZoneOffset.UTC)) {
            settings.put("zone", profile.zone().getId());
        }
        if (!profile.assets().isEmpty()) {
            settings.put("assets", profile.assets());
        }
        if (!settings.isEmpty()) {
            folder.write(SETTINGS, new Yaml().dumpAsMap(settings));
        }
    }

    private static void startDatabases(Sandbox sandbox, Deployment deployment) {
        deployment
                .cities()
                .keySet()
                .forEach(city -> sandbox.obey(new SandboxRequest(SandboxRequest.Action.START, city, "postgres")));
    }

    private static Restore.Result fill(
            RestorePoint point, Deployment deployment, @Nullable Database witness, Progress progress) {
        Map<String, Database> cities = new LinkedHashMap<>();
        try {
            deployment.cities().forEach((name, city) -> cities.put(name, connect(city.postgres())));
            return new Restore(point, cities, witness).run(progress);
        } finally {
            cities.values().forEach(Database::close);
        }
    }

    static Database connect(PostgresConfig postgres) {
        return new Database(postgres.settings(), "restore", 2, MAX_STATEMENT);
    }
}
