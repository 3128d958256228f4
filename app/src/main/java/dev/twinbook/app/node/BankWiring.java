package dev.twinbook.app.node;

import dev.twinbook.finance.payfile.Debtor;
import dev.twinbook.gateway.api.StepApi;
import dev.twinbook.gateway.routing.LedgerAccess;
import dev.twinbook.ledger.writer.CommandSender;
import dev.twinbook.saga.Sagas;
import dev.twinbook.saga.StepGates;
import dev.twinbook.saga.bank.BankCallbacks;
import dev.twinbook.saga.bank.ChannelSpec;
import dev.twinbook.saga.bank.Channels;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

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
    }

    /** The channels that pay by file, with the accounts that they pay from. */
    static Map<String, Debtor> debtors(NodeContext site) {
        Map<String, Debtor> debtors = new HashMap<>();
        site.deployment().channels().forEach((name, channel) -> {
            if (channel.file() != null) {
                debtors.put(name, channel.file().debtor());
            }
        });
        return debtors;
    }

    private static List<ChannelSpec> specs(NodeContext site) {
        return site.deployment().channels().entrySet().stream()
                .filter(channel -> channel.getValue().file() == null)
                .map(channel -> channel.getValue().spec(channel.getKey()))
                .toList();
    }
}
