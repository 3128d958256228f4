package dev.twinbook.app.cli;

import dev.twinbook.app.Failure;
import dev.twinbook.schemas.Spelling;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "report",
        description = "Print a report on all Sets, at one consistent cut.",
        footer = "  twinbook report trial-balance --format json")
final class ReportCommand extends Subcommand {
    private enum Format {
        TEXT,
        JSON
    }

    @Mixin
    private final Target target = new Target();

    @Parameters(paramLabel = "REPORT", description = "trial-balance")
    private String report = "";

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            description = "text (the default; major units) or json (minor units).")
    private Format format = Format.TEXT;

    @Option(names = "--json", description = "The same as --format json.")
    private boolean json;

    @Override
    public Integer call() {
        if (!report.equals("trial-balance")) {
            throw Failure.usage("the report must be trial-balance");
        }
        String job = "trial-balance?format=" + Spelling.of(json ? Format.JSON : format);
        return EachNode.onAny(target, job, out(), err()).path("balanced").asBoolean() ? 0 : Failure.FOUND;
    }
}
