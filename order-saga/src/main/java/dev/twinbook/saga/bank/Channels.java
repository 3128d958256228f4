package dev.twinbook.saga.bank;

import dev.twinbook.runtime.watchdog.Loop;
import dev.twinbook.saga.StepGates;
import dev.twinbook.saga.StepPeer;
import dev.twinbook.saga.calls.CallLimiter;
import dev.twinbook.saga.calls.OutgoingHttp;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.net.URI;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A node's bank channels, with the probes of their lines. */
public final class Channels implements AutoCloseable {
    public static final String SIGNATURE_HEADER = "Twinbook-Signature";

    private static final Duration PROBE_TICK = Duration.ofMillis(500);
    private static final int MIN_CALLS = 8;
    private static final int INITIAL_CALLS = 64;

    /** @param fault why the latest call failed; null if it did not */
    public record LineStatus(
            String channel,
            URI line,
            boolean healthy,
            @Nullable String fault) {}

    private final Map<String, List<BankLine>> lines = new LinkedHashMap<>();
    private final Map<String, CallLimiter> limiters = new HashMap<>();
    private final OutgoingHttp http = new OutgoingHttp(JavaNetworkSettings.clientOptions());
    private final StepGates gates;
    private final Loop prober = new Loop("bank-probes", PROBE_TICK, this::probe);

    public Channels(List<ChannelSpec> channels, StepGates gates, MeterRegistry meters) {
        this.gates = gates;
        for (ChannelSpec channel : channels) {
            CallLimiter limiter =
                    CallLimiter.adaptive(MIN_CALLS, INITIAL_CALLS, channel.maxInFlight(), channel.timeout());
            limiters.put(channel.name(), limiter);
            Gauge.builder("twinbook.channel.calls.in.flight", limiter::inFlight)
                    .description("Calls of a bank channel that are under way")
                    .tag("channel", channel.name())
                    .register(meters);
            Gauge.builder("twinbook.channel.calls.limit", limiter::limit)
                    .description("How many calls at once a bank channel is allowed now")
                    .tag("channel", channel.name())
                    .register(meters);
            BankSigner signer = new BankSigner(channel.secret());
            List<BankLine> own = channel.lines().stream()
                    .map(url -> new BankLine(channel, url, signer, http))
                    .toList();
            lines.put(channel.name(), own);
            own.forEach(line -> Gauge.builder("twinbook.channel.line.healthy", () -> line.isHealthy() ? 1 : 0)
                    .description("1 while a bank channel's line takes payments")
                    .tags("channel", channel.name(), "line", line.url.toString())
                    .register(meters));
        }
        prober.start();
    }

    private void probe() {
        if (!gates.outwardPaused().getAsBoolean()) {
            lines.values().forEach(own -> own.forEach(BankLine::probeIfDue));
        }
    }

    /** A channel that is no longer configured has no line, so its steps stay open. */
    public StepPeer named(String channel) {
        return new Channel(
                lines.getOrDefault(channel, List.of()), limiters.getOrDefault(channel, CallLimiter.fixed(1)), gates);
    }

    /** The names of those that can take a payment now. */
    public List<String> reachable() {
        return lines.keySet().stream()
                .filter(channel -> named(channel).isReachable())
                .toList();
    }

    public List<LineControl> controls() {
        return lines.values().stream().<LineControl>flatMap(List::stream).toList();
    }

    public List<LineStatus> statuses() {
        return lines.entrySet().stream()
                .flatMap(channel -> channel.getValue().stream()
                        .map(line -> new LineStatus(channel.getKey(), line.url, line.isHealthy(), line.lastFault())))
                .toList();
    }

    @Override
    public void close() {
        prober.stop();
        http.close();
    }
}
