package dev.twinbook.app.cli.recovery;

import dev.twinbook.admin.console.DrillApi;
import dev.twinbook.app.Failure;
import dev.twinbook.app.cli.common.PlainText;
import dev.twinbook.app.cli.common.Subcommand;
import dev.twinbook.app.cli.common.Target;
import dev.twinbook.app.client.ProgressLines;
import dev.twinbook.app.recovery.DrillStage;
import dev.twinbook.audit.backup.BackedUpLogs;
import dev.twinbook.audit.drill.Drill;
import dev.twinbook.audit.drill.DrillPage;
import dev.twinbook.audit.drill.DrillReport;
import dev.twinbook.audit.drill.DrillText;
import dev.twinbook.runtime.job.Progress;
import dev.twinbook.schemas.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "drill",
        description =
                "Replay the live log, or a backup, into a throw-away sandbox, and compare every balance and order.",
        footer = "  twinbook drill --from /backups/books --html drill.html")
final class DrillCommand extends Subcommand {
    private enum Format {
        TEXT,
        JSON,
        HTML
    }

    @Option(names = "--from", paramLabel = "DIR", description = "A backup's folder; no service is needed then.")
    private @Nullable Path from;

    @Mixin
    private final Target target = new Target();

    @Option(names = "--format", paramLabel = "FORMAT", description = "text (the default), json or html.")
    private Format format = Format.TEXT;

    @Option(names = "--json", description = "The same as --format json.")
    private boolean json;

    @Option(names = "--html", paramLabel = "FILE", description = "Also write the report as one HTML page.")
    private @Nullable Path html;

    @Override
    public Integer call() {
        if (html != null
                && (Files.isDirectory(html)
                        || !Files.isWritable(html.toAbsolutePath().resolveSibling("")))) {
            throw Failure.usage("cannot write " + html);
        }
        DrillReport report = drillAndRecord();
        switch (json ? Format.JSON : format) {
            case TEXT -> DrillText.lines(report).forEach(line -> out().println(PlainText.printable(line)));
            case JSON -> out().println(Json.write(report));
            case HTML -> out().print(DrillPage.of(report));
        }
        if (html != null) {
            try {
                Files.writeString(html, DrillPage.of(report));
            } catch (IOException e) {
                throw Failure.usage("cannot write " + html + ": " + e);
            }
        }
        return report.passed() ? 0 : Failure.FOUND;
    }

    /** A drill that breaks off has failed too, or the newest in the list would still be one that passed. */
    private DrillReport drillAndRecord() {
        Instant startedAt = Instant.ofEpochMilli(System.currentTimeMillis());
        try (DrillStage stage = new DrillStage()) {
            try {
                DrillReport report = drill(stage);
                tellDeployment(DrillApi.Outcome.of(report));
                return report;
            } catch (RuntimeException e) {
                if (!stage.wasCancelled()) {
                    String reason = e.getMessage() == null ? e.toString() : e.getMessage();
                    tellDeployment(DrillApi.Outcome.failed(startedAt, source(), reason));
                }
                throw e;
            }
        }
    }

    private String source() {
        return from == null ? "the live log" : "the backup in " + from;
    }

    /** For the console's list. A drill matters most when the deployment is down, so it does not depend on this. */
    private void tellDeployment(DrillApi.Outcome outcome) {
        try {
            target.api().postJson("/v1/drills", outcome).orFail();
        } catch (Failure e) {
            err().println("The console will not list this drill: " + e.getMessage());
        }
    }

    private DrillReport drill(DrillStage stage) {
        Path folder = from == null ? stage.scratch("backup") : from;
        if (from == null) {
            BackupCommand.take(target, folder, err());
        }
        Instant startedAt = Instant.ofEpochMilli(System.currentTimeMillis());
        Progress progress = new ProgressLines(err());
        BackedUpLogs backup = BackedUpLogs.open(folder, progress);
        err().println("Starting a throw-away sandbox ...");
        stage.prepare(backup.manifest().profile());
        return new Drill(stage, stage.scratch("replay"), progress).run(backup, source(), startedAt);
    }
}
