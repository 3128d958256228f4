package dev.twinbook.app.cli;

import dev.twinbook.app.Failure;
import dev.twinbook.app.client.AdminPort;
import dev.twinbook.app.client.Api;
import dev.twinbook.app.client.Query;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that say what statements are matched with, and on which ledger. */
final class SubjectOptions {
    @Mixin
    private final Target target = new Target();

    @Option(
            names = "--channel",
            paramLabel = "NAME",
            description = "A bank channel, over all Sets, seen from the bank's side.")
    private @Nullable String channel;

    @Option(names = "--account", paramLabel = "ID", description = "One account; money in is a credit to it.")
    private @Nullable String account;

    Query query() {
        return new Query().with("channel", channel).with("account", account);
    }

    String requiredQuery() {
        if ((channel == null) == (account == null)) {
            throw Failure.usage("give either --channel or --account");
        }
        return query().toString();
    }

    /** The admin port of the first node that answers. */
    Api admin() {
        List<String> failures = new ArrayList<>();
        for (AdminPort node : target.adminPorts().stream().flatMap(List::stream).toList()) {
            try {
                return node.api();
            } catch (Failure e) {
                failures.add(EachNode.whyUnreachable(e));
            }
        }
        throw Failure.unreachable(String.join("; ", failures));
    }
}
