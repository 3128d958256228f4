package dev.twinbook.app.cli.finance;

import com.fasterxml.jackson.databind.JsonNode;
import dev.twinbook.app.cli.common.EachNode;
import dev.twinbook.app.cli.common.PlainText;
import dev.twinbook.app.cli.common.Subcommand;
import dev.twinbook.app.cli.common.Target;
import dev.twinbook.app.client.QueryString;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(
        name = "chart",
        description = "Show or replace the chart of accounts, which puts accounts on the lines of reports.",
        footer = {"  twinbook chart", "  twinbook chart set chart.csv"},
        subcommands = ChartCommand.Replace.class)
final class ChartCommand extends Subcommand {
    @Mixin
    private final Target target = new Target();

    @Option(names = "--month", paramLabel = "MONTH", description = "Show the chart that this month's reports use.")
    private @Nullable String month;

    @Option(names = "--json", description = "Print JSON.")
    private boolean json;

    @Override
    public Integer call() {
        String path = "/v1/chart" + new QueryString().with("month", month);
        JsonNode chart =
                EachNode.firstThatAnswers(target, node -> node.api().get(path).orFail(), () -> true);
        out().println(json ? chart : PlainText.of(chart));
        return 0;
    }

    @Command(
            name = "set",
            description = "Replace the chart of accounts. It posts nothing, and closed months keep their chart.",
            footer = "  twinbook chart set chart.csv")
    static final class Replace extends Subcommand {
        @Mixin
        private final Target target = new Target();

        @ParentCommand
        private ChartCommand parent = new ChartCommand();

        @Mixin
        private final UploadOptions upload = new UploadOptions();

        @Parameters(paramLabel = "FILE", description = "CSV or XLSX, with the columns prefix, code, name and type.")
        private Path file = Path.of("");

        @Option(names = "--json", description = "Print JSON.")
        private boolean json;

        @Override
        public Integer call() {
            QueryString query = new QueryString();
            byte[] body = upload.read(file, query);
            JsonNode chart = EachNode.firstThatAnswers(
                    target.isGiven() ? target : parent.target,
                    node -> node.api().post("/v1/chart" + query, body).orFail(),
                    () -> true);
            out().println(json ? chart : PlainText.of(chart));
            return 0;
        }
    }
}
