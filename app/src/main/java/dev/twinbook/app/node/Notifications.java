package dev.twinbook.app.node;

import dev.twinbook.gateway.api.EndpointApi;
import dev.twinbook.gateway.api.NotificationApi;
import dev.twinbook.gateway.protection.Switches;
import dev.twinbook.ledger.control.ControlView;
import dev.twinbook.ledger.writer.EpochObserver;
import dev.twinbook.saga.Gates;
import dev.twinbook.saga.notify.AddressCheck;
import dev.twinbook.saga.notify.Notifier;
import dev.twinbook.saga.notify.Webhooks;

/** Wires merchant notifications. */
final class Notifications {
    private Notifications() {}

    /** What sends them, beside each writer. */
    static EpochObserver sender(Site site, ControlView view, Gates gates, Switches switches) {
        Gates switched = new Gates(
                gates.safeSeq(),
                () -> switches.isOff(Switches.Feature.NOTIFICATIONS)
                        || gates.outwardPaused().getAsBoolean());
        return site.parts().own(new Notifier(site.city(), webhooks(site, view), switched, site.meters()));
    }

    static void serve(Site site, Ledger ledger) {
        Webhooks webhooks = webhooks(site, ledger.view());
        site.parts().onBothPorts(new EndpointApi(ledger.books(), webhooks, ledger.control()));
        site.parts().onBothPorts(new NotificationApi(ledger.books(), webhooks));
    }

    static Webhooks webhooks(Site site, ControlView view) {
        return new Webhooks(
                view, new AddressCheck(site.deployment().notifications().allowedNetworks()));
    }
}
