package dev.twinbook.app.cli.recovery;

import com.fasterxml.jackson.databind.JsonNode;
import dev.twinbook.app.cli.common.EachNode;
import dev.twinbook.app.cli.common.Subcommand;
import dev.twinbook.app.cli.common.Target;
import java.util.Locale;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** A subcommand whose job ends with the list of a city's months. */
abstract class MonthsJob extends Subcommand {
    @Mixin
    private final Target target = new Target();

    @Option(names = "--json", description = "Print JSON.")
    private boolean json;

    abstract String job();

    @Override
    public Integer call() {
        JsonNode answer = EachNode.onAny(target, job(), out(), err());
        if (json) {
            out().println(answer);
            return 0;
        }
        out().println("Months of the SQL tables in " + answer.path("city").asText() + ":");
        for (JsonNode month : answer.path("months")) {
            out().printf(
                            Locale.ROOT,
                            "%s  %-7s  %,12.1f MB%n",
                            month.path("month").asText(),
                            month.path("dropped").asBoolean() ? "dropped" : "kept",
                            month.path("bytes").asLong() / 1e6);
        }
        return 0;
    }
}
