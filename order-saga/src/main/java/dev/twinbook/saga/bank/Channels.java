package dev.twinbook.saga.bank;

import dev.twinbook.runtime.watchdog.Loop;
import dev.twinbook.saga.StepGates;
import dev.twinbook.saga.StepPeer;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.net.URI;
import java.net.http.HttpClient;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A node's bank channels, with the probes of their lines. */
public final class Channels implements AutoCloseable {
    public static final String SIGNATURE_HEADER = "Twinbook-Signature";

    private static final Duration PROBE_TICK = Duration.ofMillis(500);

    /** @param fault why the latest call failed; null if it did not */
    public record LineStatus(
            String channel,
            URI line,
            boolean healthy,
            @Nullable String fault) {}

    private final Map<String, List<BankLine>> lines = new LinkedHashMap<>();
    private final StepGates gates;
    private final Loop prober = new Loop("bank-probes", PROBE_TICK, this::probe);

    public Channels(List<ChannelSpec> channels, StepGates gates, MeterRegistry meters) {
        this.gates = gates;
        for (ChannelSpec channel : channels) {
            HttpClient http = HttpClient.newBuilder()
                    .version(HttpClient.Version.HTTP_1_1)
                    .followRedirects(HttpClient.Redirect.NEVER)
                    .connectTimeout(channel.timeout())
                    .build();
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
        return new Channel(lines.getOrDefault(channel, List.of()), gates);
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
    }
}
