package dev.twinbook.app.cli;

import dev.twinbook.app.client.HttpCalls;
import dev.twinbook.schemas.json.Json;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A command by which an operator takes something out of the product's hands, or gives it back. */
abstract class ModeCommand extends ShowCommand {
    @Option(names = "--reason", paramLabel = "TEXT", description = "Why, for other operators to see.")
    private @Nullable String reason;

    abstract String mode();

    @Override
    final HttpCalls.Answer ask(HttpCalls api) {
        return api.postJson(
                path(), Json.MAPPER.createObjectNode().put("mode", mode()).put("reason", reason));
    }
}
