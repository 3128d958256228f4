package dev.twinbook.app.cli.recovery;

import dev.twinbook.app.Failure;
import dev.twinbook.app.cli.common.PlainText;
import dev.twinbook.app.cli.common.Subcommand;
import dev.twinbook.app.cli.common.Target;
import dev.twinbook.app.client.NodeLogs;
import dev.twinbook.app.client.ProgressLines;
import dev.twinbook.app.config.Deployment;
import dev.twinbook.audit.backup.Backup;
import dev.twinbook.audit.backup.CityLogs;
import dev.twinbook.projections.cut.Cuts;
import dev.twinbook.runtime.UnavailableException;
import dev.twinbook.runtime.database.Database;
import dev.twinbook.schemas.json.Json;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "backup",
        description = "Copy every Set's log into a folder, at one consistent cut. Run again, it adds only what is new.",
        footer = "  twinbook backup /backups/books")
final class BackupCommand extends Subcommand {
    private static final Duration MAX_STATEMENT = Duration.ofMinutes(2);

    @Parameters(paramLabel = "DIR", description = "A new folder, or that of an earlier backup.")
    private Path folder = Path.of("");

    @Mixin
    private final Target target = new Target();

    @Option(names = "--json", description = "Print JSON.")
    private boolean json;

    @Override
    public Integer call() {
        Backup.Result result = take(target, folder, err());
        result.copiedAgain().forEach(problem -> err().println("twinbook: " + problem + ", so it was copied again"));
        out().println(json ? Json.write(result) : PlainText.of(Json.MAPPER.valueToTree(result)));
        return 0;
    }

    /** Where it can, it reads PostgreSQL itself, so that it works while the nodes are down. */
    static Backup.Result take(Target target, Path folder, PrintWriter err) {
        ProgressLines progress = new ProgressLines(err);
        if (target.isUrl()) {
            return Backup.take(new NodeLogs(target.adminPorts().get(0).get(0), progress), folder, progress);
        }
        Deployment deployment = target.deployment();
        List<String> failures = new ArrayList<>();
        for (String city : target.cityNames()) {
            try (Database database =
                    new Database(deployment.city(city).postgres().settings(), "backup", 2, MAX_STATEMENT)) {
                Cuts cuts = new Cuts(database, deployment.cities().size() == 1);
                Backup.Result result =
                        Backup.take(new CityLogs(database, cuts, deployment.profile()), folder, progress);
                failures.forEach(failure -> err.println("twinbook: a city was passed over: " + failure));
                return result;
            } catch (UnavailableException e) {
                failures.add(city + ": " + e.getMessage());
            }
        }
        throw Failure.unreachable(String.join("; ", failures));
    }
}
