package dev.twinbook.saga.notify;

import dev.twinbook.ledger.control.ControlWriter;
import dev.twinbook.ledger.rules.Caller;
import dev.twinbook.schemas.EnumNames;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps endpoints' secrets encrypted with the configuration's key, and reports those that need an operator. */
public final class SecretMonitor {
    /** How many endpoints' secrets are in each {@link SecretState}, and what to do about them. */
    public record Report(
            int encrypted,
            int unencrypted,
            int keyMissing,
            @Nullable String advice) {
        int count(SecretState state) {
            return switch (state) {
                case ENCRYPTED -> encrypted;
                case UNENCRYPTED -> unencrypted;
                case KEY_MISSING -> keyMissing;
            };
        }
    }

    private static final Logger LOG = LoggerFactory.getLogger(SecretMonitor.class);
    private static final String KEY_MISSING_ADVICE =
            "Notifications wait, because some endpoints' secrets were encrypted"
                    + " with another node_secret (or, without one, another token's secret). Restart with that value as"
                    + " node_secret, or run 'twinbook endpoints rotate --state key_missing'.";
    private static final String UNENCRYPTED_ADVICE = "Every backup shows the secrets that Twinbook 0.1.0 stored."
            + " Run 'twinbook endpoints rotate --state unencrypted', and give merchants their new secrets.";

    private final Webhooks webhooks;
    private final ControlWriter control;
    private final Caller system;
    private final AtomicLong changes = new AtomicLong();
    private long polledAt = -1;
    private long reportedAt = -1;
    private Report report = new Report(0, 0, 0, null);

    public SecretMonitor(Webhooks webhooks, ControlWriter control, Caller system, MeterRegistry meters) {
        this.webhooks = webhooks;
        this.control = control;
        this.system = system;
        webhooks.onChange(changes::incrementAndGet);
        for (SecretState state : SecretState.values()) {
            Gauge.builder("twinbook.endpoint.secrets", () -> report().count(state))
                    .description("Merchants' endpoints, by how their secret is stored")
                    .tag("state", EnumNames.of(state))
                    .register(meters);
        }
    }

    /** For one thread, again and again. It works only after the control Set has changed. */
    public void poll() {
        long seen = changes.get();
        if (seen != polledAt) {
            report();
            webhooks.encryptWithCurrentKey(control, system);
            polledAt = seen;
        }
    }

    public synchronized Report report() {
        long seen = changes.get();
        if (seen != reportedAt) {
            Report fresh = count();
            if (fresh.advice() != null && !fresh.advice().equals(report.advice())) {
                LOG.warn("{}", fresh.advice());
            }
            report = fresh;
            reportedAt = seen;
        }
        return report;
    }

    private Report count() {
        List<SecretState> states = webhooks.known().stream()
                .filter(Webhook::live)
                .map(webhooks::secretState)
                .toList();
        int unencrypted = Collections.frequency(states, SecretState.UNENCRYPTED);
        int keyMissing = Collections.frequency(states, SecretState.KEY_MISSING);
        String advice = keyMissing > 0 ? KEY_MISSING_ADVICE : unencrypted > 0 ? UNENCRYPTED_ADVICE : null;
        return new Report(states.size() - unencrypted - keyMissing, unencrypted, keyMissing, advice);
    }
}
