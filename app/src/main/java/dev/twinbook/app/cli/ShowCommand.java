package dev.twinbook.app.cli;

import com.fasterxml.jackson.databind.JsonNode;
import dev.twinbook.app.cli.common.PlainText;
import dev.twinbook.app.cli.common.Subcommand;
import dev.twinbook.app.cli.common.Target;
import dev.twinbook.app.client.HttpCalls;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** A command that shows what one HTTP call answers. */
abstract class ShowCommand extends Subcommand {
    @Mixin
    private final Target target = new Target();

    @Option(names = "--json", description = "Print JSON, with amounts in minor units.")
    private boolean json;

    abstract String path();

    HttpCalls.Answer ask(HttpCalls api) {
        return api.get(path());
    }

    String text(JsonNode answer) {
        return PlainText.of(answer);
    }

    @Override
    public final Integer call() {
        JsonNode answer = ask(target.api()).orFail();
        out().println(json ? answer.toString() : text(answer));
        return 0;
    }
}
