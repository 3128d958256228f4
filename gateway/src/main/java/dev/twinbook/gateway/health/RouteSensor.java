package dev.twinbook.gateway.health;

import dev.twinbook.gateway.http.HttpPort;
import dev.twinbook.runtime.watchdog.CallCounter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.util.concurrent.TimeUnit;

/** A node's way to know how one route does. It is asked four times a second, by one thread, and must not block. */
public interface RouteSensor {
    /** @param doubted whether any node has seen it fail or it is not fully open, so that it needs probes */
    CallCounter.CallTotals read(boolean doubted);

    /** Tells a route that does its own routing what share of new traffic to take. */
    default void allow(int percent) {}

    /** A port's answers, of which those with a status of 500 are its own failures. */
    static RouteSensor ofPort(String port, MeterRegistry meters) {
        return doubted -> {
            long answers = 0;
            long failures = 0;
            double nanos = 0;
            for (Timer timer : HttpPort.requestTimers(port, meters)) {
                answers += timer.count();
                failures += "500".equals(timer.getId().getTag("status")) ? timer.count() : 0;
                nanos += timer.totalTime(TimeUnit.NANOSECONDS);
            }
            return new CallCounter.CallTotals(answers, answers, failures, answers, (long) nanos);
        };
    }
}
