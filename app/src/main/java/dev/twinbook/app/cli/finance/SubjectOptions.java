package dev.twinbook.app.cli.finance;

import dev.twinbook.app.Failure;
import dev.twinbook.app.cli.common.EachNode;
import dev.twinbook.app.cli.common.Target;
import dev.twinbook.app.client.AdminPort;
import dev.twinbook.app.client.HttpCalls;
import dev.twinbook.app.client.QueryString;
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
            description =
                    "A bank channel, over all Sets, seen from the bank's side. Repeat it, or add --account, if one bank account stands for several.")
    private @Nullable List<String> channels;

    @Option(
            names = "--account",
            paramLabel = "ID",
            description = "An account; money in is a credit to it. It can be repeated too.")
    private @Nullable List<String> accounts;

    QueryString query() {
        return new QueryString().with("channel", joined(channels)).with("account", joined(accounts));
    }

    private static @Nullable String joined(@Nullable List<String> names) {
        return names == null ? null : String.join(",", names);
    }

    String requiredQuery() {
        if (channels == null && accounts == null) {
            throw Failure.usage("give --channel or --account");
        }
        return query().toString();
    }

    HttpCalls admin() {
        return EachNode.firstThatAnswers(target, AdminPort::api, () -> true);
    }
}
