package dev.twinbook.app.cli.finance;

import com.fasterxml.jackson.databind.JsonNode;
import dev.twinbook.app.cli.common.EachNode;
import dev.twinbook.app.cli.common.PlainText;
import dev.twinbook.app.cli.common.Subcommand;
import dev.twinbook.app.cli.common.Target;
import dev.twinbook.app.client.QueryString;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "payout-to",
        description = "Set, remove or list where settlement pays merchants.",
        footer = "  twinbook payout-to shop --channel bank --destination DE02120300000000202051")
final class PayoutToCommand extends Subcommand {
    @Mixin
    private final Target target = new Target();

    @Parameters(arity = "0..1", paramLabel = "ACCOUNT", description = "A merchant's account (default: list all).")
    private @Nullable String account;

    @Option(names = "--channel", paramLabel = "NAME", description = "The channel that pays it.")
    private @Nullable String channel;

    @Option(names = "--destination", paramLabel = "TEXT", description = "Its account at the bank.")
    private @Nullable String destination;

    @Option(names = "--remove", description = "Pay it no more.")
    private boolean remove;

    @Option(names = "--json", description = "Print JSON.")
    private boolean json;

    @Override
    public Integer call() {
        QueryString query = new QueryString()
                .with("account", account)
                .with("channel", channel)
                .with("destination", destination)
                .with("remove", remove);
        JsonNode result = EachNode.onAny(target, "payout-to" + query, out(), err());
        if (json) {
            out().println(result);
        } else {
            out().println(result.path("merchants").isEmpty() ? "No destination is set." : PlainText.of(result));
        }
        return 0;
    }
}
