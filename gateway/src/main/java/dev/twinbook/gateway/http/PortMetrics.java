package dev.twinbook.gateway.http;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;

/** What one port reports. */
final class PortMetrics {
    static final String REQUESTS = "twinbook.http.requests";

    final AtomicLong bytesInFlight = new AtomicLong();

    private final Map<Integer, Timer> byStatus = new ConcurrentHashMap<>();
    private final Function<Integer, Timer> newTimer;

    PortMetrics(MeterRegistry meters, String port) {
        newTimer = status -> Timer.builder(REQUESTS)
                .description("Time from a request's headers to its answer")
                .tag("port", port)
                .tag("status", status.toString())
                .register(meters);
        Gauge.builder("twinbook.http.body.bytes", bytesInFlight::get)
                .description("Memory held by the bodies of unanswered requests")
                .tag("port", port)
                .register(meters);
    }

    void answered(int status, long nanos) {
        byStatus.computeIfAbsent(status, newTimer).record(nanos, TimeUnit.NANOSECONDS);
    }
}
