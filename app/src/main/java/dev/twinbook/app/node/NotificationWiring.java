package dev.twinbook.app.node;

import dev.twinbook.app.config.Deployment;
import dev.twinbook.app.config.Secret;
import dev.twinbook.gateway.access.Scope;
import dev.twinbook.gateway.api.EndpointApi;
import dev.twinbook.gateway.api.NotificationApi;
import dev.twinbook.gateway.protection.Switches;
import dev.twinbook.ledger.control.ControlView;
import dev.twinbook.saga.StepGates;
import dev.twinbook.saga.notify.AddressCheck;
import dev.twinbook.saga.notify.Notifier;
import dev.twinbook.saga.notify.SecretCipher;
import dev.twinbook.saga.notify.SecretMonitor;
import dev.twinbook.saga.notify.Webhooks;
import java.time.Duration;

/** Wires merchant notifications. */
final class NotificationWiring {
    private static final Duration SECRETS_POLL = Duration.ofSeconds(1);

    private NotificationWiring() {}

    /** What sends them, beside each writer. */
    static Notifier sender(NodeContext site, ControlView view, StepGates gates, Switches switches) {
        StepGates switched = new StepGates(
                gates.safeSeq(),
                () -> switches.isOff(Switches.Feature.NOTIFICATIONS)
                        || gates.outwardPaused().getAsBoolean());
        return site.parts().own(new Notifier(site.city(), webhooks(site, view), switched, site.meters()));
    }

    static void serve(NodeContext site, LedgerWiring ledger) {
        Webhooks webhooks = webhooks(site, ledger.view());
        site.parts().onBothPorts(new EndpointApi(ledger.books(), webhooks, ledger.control()));
        site.parts().onBothPorts(new NotificationApi(ledger.books(), webhooks));
        SecretMonitor secrets = new SecretMonitor(webhooks, ledger.control(), site.system(), site.meters());
        site.parts().report("endpoint_secrets", secrets::report);
        site.repeat("endpoint-secrets", SECRETS_POLL, secrets::poll);
    }

    static Webhooks webhooks(NodeContext site, ControlView view) {
        Deployment deployment = site.deployment();
        return new Webhooks(
                view,
                new AddressCheck(deployment.notifications().allowedNetworks()),
                new SecretCipher(
                        passphrase(deployment).value(), site.self().state().resolve("keys")));
    }

    /** A lone node needs no node_secret, but every configuration has a token. Restores depend on this choice. */
    private static Secret passphrase(Deployment deployment) {
        if (deployment.nodeSecret() != null) {
            return deployment.nodeSecret();
        }
        return deployment.tokens().stream()
                .filter(token ->
                        token.scopes().contains(Scope.ADMIN) && token.prefixes().isEmpty())
                .findFirst()
                .orElse(deployment.tokens().get(0))
                .secret();
    }
}
