package dev.twinbook.app.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.twinbook.app.Failure;
import dev.twinbook.app.client.HttpCalls;
import dev.twinbook.app.client.QueryString;
import dev.twinbook.schemas.json.Json;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "find",
        description = "Find accounts, orders, holds or transactions.",
        footer = {"  twinbook find transactions --reference INV-1042", "  twinbook find orders --state created"},
        subcommands = {
            FindCommand.FindAccounts.class,
            FindCommand.FindOrders.class,
            FindCommand.FindHolds.class,
            FindCommand.FindTransactions.class
        })
final class FindCommand {
    abstract static class Filtered extends PagedCommand {
        @Option(
                names = "--metadata",
                paramLabel = "KEY=VALUE",
                description = "Only with this metadata. It may be repeated.")
        private List<String> metadata = new ArrayList<>();

        @Option(names = "--cached", description = "Do not wait for the latest writes.")
        private boolean cached;

        final QueryString query() {
            QueryString query = paging().with("read", cached ? "cached" : null);
            for (String pair : metadata) {
                String[] parts = pair.split("=", 2);
                if (parts.length < 2) {
                    throw Failure.usage("--metadata must be KEY=VALUE");
                }
                query.with("metadata." + HttpCalls.segment(parts[0]), parts[1]);
            }
            return query;
        }

        @Override
        String text(JsonNode answer) {
            return answer.valueStream().anyMatch(field -> field.isArray() && field.isEmpty())
                    ? "Nothing matches."
                    : super.text(answer);
        }
    }

    @Command(
            name = "accounts",
            description = "List accounts, by name.",
            footer = "  twinbook find accounts --metadata tier=gold")
    static final class FindAccounts extends Filtered {
        @Option(names = "--prefix", paramLabel = "TEXT", description = "Only names that start so.")
        private @Nullable String prefix;

        @Option(names = "--currency", paramLabel = "CODE", description = "Only in this currency.")
        private @Nullable String currency;

        @Option(names = "--status", paramLabel = "STATUS", description = "open, frozen or closed.")
        private @Nullable String status;

        @Override
        String path() {
            return "/v1/accounts"
                    + query().with("prefix", prefix).with("currency", currency).with("status", status);
        }
    }

    @Command(
            name = "orders",
            description = "List orders, newest first.",
            footer = "  twinbook find orders --state created")
    static final class FindOrders extends Filtered {
        @Option(
                names = "--state",
                paramLabel = "STATE",
                description = "created, paying, paid, closed, refunded or cancelled.")
        private @Nullable String state;

        @Option(names = "--payee", paramLabel = "ID", description = "Only those that pay this account.")
        private @Nullable String payee;

        @Option(names = "--payer", paramLabel = "ID", description = "Only those that this account pays.")
        private @Nullable String payer;

        @Option(names = "--reference", paramLabel = "TEXT", description = "Only with exactly this reference.")
        private @Nullable String reference;

        @Option(names = "--from", paramLabel = "WHEN", description = "From this day or RFC 3339 time.")
        private @Nullable String from;

        @Option(names = "--to", paramLabel = "WHEN", description = "To the end of this day, or before this time.")
        private @Nullable String to;

        @Override
        String path() {
            return "/v1/orders"
                    + query().with("state", state)
                            .with("payee", payee)
                            .with("payer", payer)
                            .with("reference", reference)
                            .with("from", from)
                            .with("to", to);
        }
    }

    @Command(
            name = "holds",
            description = "List holds, by name.",
            footer = "  twinbook find holds --account alice --state held")
    static final class FindHolds extends Filtered {
        @Option(names = "--account", paramLabel = "ID", description = "Only those of this account.")
        private @Nullable String account;

        @Option(names = "--state", paramLabel = "STATE", description = "held, captured, released or expired.")
        private @Nullable String state;

        @Option(names = "--reference", paramLabel = "TEXT", description = "Only with exactly this reference.")
        private @Nullable String reference;

        @Override
        String path() {
            return "/v1/holds"
                    + query().with("account", account).with("state", state).with("reference", reference);
        }
    }

    @Command(
            name = "transactions",
            description = "List transactions, newest first.",
            footer = "  twinbook find transactions --reference INV-1042")
    static final class FindTransactions extends Filtered {
        @Option(names = "--reference", paramLabel = "TEXT", description = "Only with exactly this reference.")
        private @Nullable String reference;

        @Option(names = "--account", paramLabel = "ID", description = "Only those of this account.")
        private @Nullable String account;

        @Option(names = "--order", paramLabel = "ID", description = "Only those of this order.")
        private @Nullable String order;

        @Option(names = "--amount", paramLabel = "N", description = "Only with an entry of so many minor units.")
        private @Nullable String amount;

        @Option(names = "--type", paramLabel = "TYPE", description = "Only events of this type, such as transferred.")
        private @Nullable String type;

        @Option(names = "--actor", paramLabel = "NAME", description = "Only those that this token sent.")
        private @Nullable String actor;

        @Option(names = "--from", paramLabel = "WHEN", description = "From this day or RFC 3339 time.")
        private @Nullable String from;

        @Option(names = "--to", paramLabel = "WHEN", description = "To the end of this day, or before this time.")
        private @Nullable String to;

        @Override
        String path() {
            return "/v1/transactions"
                    + query().with("reference", reference)
                            .with("account", account)
                            .with("order", order)
                            .with("amount", amount)
                            .with("type", type)
                            .with("actor", actor)
                            .with("from", from)
                            .with("to", to);
        }

        /** One line for each entry, after the fields of its transaction. */
        @Override
        String text(JsonNode answer) {
            ObjectNode table = Json.MAPPER.createObjectNode();
            ArrayNode lines = table.<ObjectNode>set("next", answer.get("next")).withArray("transactions");
            for (JsonNode transaction : answer.path("transactions")) {
                ObjectNode fields = transaction.<ObjectNode>deepCopy().without(List.of("entries", "set", "seq"));
                transaction
                        .path("entries")
                        .forEach(entry -> lines.add(fields.deepCopy().<ObjectNode>setAll((ObjectNode) entry)));
            }
            return super.text(table);
        }
    }
}
