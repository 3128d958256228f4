package dev.twinbook.app.cli.recovery;

import dev.twinbook.app.Failure;
import dev.twinbook.app.cli.common.PlainText;
import dev.twinbook.app.cli.common.Subcommand;
import dev.twinbook.app.cli.common.Target;
import dev.twinbook.app.client.ProgressLines;
import dev.twinbook.app.config.ConfigFile;
import dev.twinbook.app.recovery.Restores;
import dev.twinbook.audit.backup.BackedUpLogs;
import dev.twinbook.audit.restore.Restore;
import dev.twinbook.audit.restore.RestorePoint;
import dev.twinbook.projections.past.Timeline;
import dev.twinbook.runtime.job.Progress;
import dev.twinbook.schemas.json.Json;
import java.nio.file.Path;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "restore",
        description =
                "Fill a new sandbox, or an empty deployment, from a backup. Outward calls then wait for 'resume'.",
        footer = {"  twinbook restore /backups/books --dir restored", "  twinbook up --dir restored"})
final class RestoreCommand extends Subcommand {
    @Parameters(paramLabel = "DIR", description = "The backup's folder.")
    private Path backup = Path.of("");

    @Option(names = "--until", paramLabel = "TIME", description = "Leave out what came after this RFC 3339 time.")
    private @Nullable String until;

    @Option(names = "--dir", paramLabel = "DIR", description = "A new sandbox's folder (default: .twinbook).")
    private @Nullable Path dir;

    @Option(names = "--config", paramLabel = "FILE", description = "An empty deployment, whose nodes are stopped.")
    private @Nullable Path config;

    @Option(names = "--json", description = "Print JSON.")
    private boolean json;

    @Override
    public Integer call() {
        if (dir != null && config != null) {
            throw Failure.usage("give only one of --dir and --config");
        }
        Instant time = time();
        Progress progress = new ProgressLines(err());
        RestorePoint point = RestorePoint.in(BackedUpLogs.open(backup, progress), time, progress);
        Restore.Result result = config != null
                ? Restores.intoDeployment(point, ConfigFile.read(config), progress)
                : Restores.intoSandbox(point, dir == null ? Path.of(Target.DEFAULT_FOLDER) : dir, progress);
        out().println(json ? Json.write(result) : PlainText.of(Json.MAPPER.valueToTree(result)));
        err().println(
                        "Restored. Banks, merchants and settlement stay paused until you have reconciled and run 'twinbook resume'.");
        err().println("Each token that was made by command is suspended until 'twinbook tokens reinstate NAME'.");
        return 0;
    }

    private @Nullable Instant time() {
        try {
            return until == null ? null : Timeline.parse("--until", until);
        } catch (IllegalArgumentException e) {
            throw Failure.usage(String.valueOf(e.getMessage()));
        }
    }
}
