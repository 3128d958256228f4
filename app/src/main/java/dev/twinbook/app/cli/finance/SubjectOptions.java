package dev.twinbook.app.cli.finance;

import dev.twinbook.app.Failure;
import dev.twinbook.app.cli.common.EachNode;
import dev.twinbook.app.cli.common.Target;
import dev.twinbook.app.client.AdminPort;
import dev.twinbook.app.client.HttpCalls;
import dev.twinbook.app.client.QueryString;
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

    QueryString query() {
        return new QueryString().with("channel", channel).with("account", account);
    }

    String requiredQuery() {
        if ((channel == null) == (account == null)) {
            throw Failure.usage("give either --channel or --account");
        }
        return query().toString();
    }

    HttpCalls admin() {
        return EachNode.firstThatAnswers(target, AdminPort::api, () -> true);
    }
}
