package dev.twinbook.app.node;

import dev.twinbook.gateway.api.LostStepApi;
import dev.twinbook.gateway.api.StepApi;
import dev.twinbook.gateway.routing.Books;
import dev.twinbook.ledger.writer.CommandSender;
import dev.twinbook.saga.Gates;
import dev.twinbook.saga.Sagas;
import dev.twinbook.saga.bank.Callbacks;
import dev.twinbook.saga.bank.ChannelSpec;
import dev.twinbook.saga.bank.Channels;
import java.util.List;

/** Wires the sagas, the bank channels that they call, and the HTTP calls about steps. */
final class Banks {
    private Banks() {}

    static Channels startChannels(Site site, Gates gates) {
        Channels channels = site.parts().own(new Channels(specs(site), gates, site.meters()));
        site.parts().report("channels", channels::statuses);
        return channels;
    }

    static Sagas startSagas(Site site, Channels channels, CommandSender sender, Gates gates) {
        return new Sagas(site.city(), sender, channels::named, gates, site.meters());
    }

    static void serve(Site site, Books books) {
        site.parts()
                .onBothPorts(new StepApi(books, new Callbacks(specs(site), books.sets(), books.router(), site.city())));
        site.parts().onBothPorts(new LostStepApi(books));
    }

    private static List<ChannelSpec> specs(Site site) {
        return site.deployment().channels().entrySet().stream()
                .map(channel -> channel.getValue().spec(channel.getKey()))
                .toList();
    }
}
