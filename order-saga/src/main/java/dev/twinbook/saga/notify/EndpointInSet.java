package dev.twinbook.saga.notify;

import dev.twinbook.ledger.rules.NotifiedPrefixes;

/** An endpoint as one Set knows it. Each Set numbers its own notifications. */
public record EndpointInSet(Webhook webhook, String set) {
    /** That of a prefix has the Set's name in it, so that notifications' ids differ between Sets. */
    public String id() {
        return webhook.prefix() == null ? webhook.id() : webhook.id() + "_" + set;
    }

    /** Under which it subscribes. */
    public String payee() {
        String prefix = webhook.prefix();
        return prefix == null ? webhook.payee() : NotifiedPrefixes.payee(prefix, set);
    }
}
