package dev.twinbook.app.cli;

import com.fasterxml.jackson.databind.JsonNode;
import dev.twinbook.app.client.HttpCalls;
import dev.twinbook.ledger.rules.OwnNames;

/** What starts the ids that a subcommand makes up. A token with prefixes may use only ids that start with one. */
final class IdPrefix {
    private IdPrefix() {}

    static String of(HttpCalls api) {
        JsonNode prefixes = api.get("/v1/token").orFail().path("prefixes");
        return new OwnNames(prefixes.valueStream().map(JsonNode::asText).toList()).idPrefix();
    }
}
