package dev.twinbook.app.node;

import dev.twinbook.gateway.api.LostStepApi;
import dev.twinbook.gateway.api.StepApi;
import dev.twinbook.gateway.routing.LedgerAccess;
import dev.twinbook.ledger.writer.CommandSender;
import dev.twinbook.saga.Sagas;
import dev.twinbook.saga.StepGates;
import dev.twinbook.saga.bank.BankCallbacks;
import dev.twinbook.saga.bank.ChannelSpec;
import dev.twinbook.saga.bank.Channels;
import java.util.List;

/** Wires the sagas, the bank channels that they call, and the HTTP calls about steps. */
final class BankWiring {
    private BankWiring() {}

    static Channels startChannels(NodeContext site, StepGates gates) {
        Channels channels = site.parts().own(new Channels(specs(site), gates, site.meters()));
        site.parts().report("channels", channels::statuses);
        return channels;
    }

    static Sagas startSagas(NodeContext site, Channels channels, CommandSender sender, StepGates gates) {
        return new Sagas(site.city(), sender, channels::named, gates, site.meters());
    }

    static void serve(NodeContext site, LedgerAccess books) {
        site.parts()
                .onBothPorts(
                        new StepApi(books, new BankCallbacks(specs(site), books.sets(), books.router(), site.city())));
        site.parts().onBothPorts(new LostStepApi(books));
    }

    private static List<ChannelSpec> specs(NodeContext site) {
        return site.deployment().channels().entrySet().stream()
                .map(channel -> channel.getValue().spec(channel.getKey()))
                .toList();
    }
}
