package dev.twinbook.gateway.kafka;

import dev.twinbook.gateway.routing.ReplyCounts;
import dev.twinbook.schemas.event.Origin;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.function.BooleanSupplier;

/** What the Kafka intake counts. */
final class IntakeMetrics {
    final ReplyCounts replies;
    final Counter deadLetters;
    final Counter parked;

    IntakeMetrics(MeterRegistry meters, BooleanSupplier running) {
        replies = new ReplyCounts(meters, Origin.Via.KAFKA);
        deadLetters = Counter.builder("twinbook.intake.dead.letters")
                .description("Malformed records sent to dead letters")
                .register(meters);
        parked = Counter.builder("twinbook.intake.parked")
                .description("Commands put on a retry topic")
                .register(meters);
        Gauge.builder("twinbook.intake.active", () -> running.getAsBoolean() ? 1 : 0)
                .description("1 while commands are taken from Kafka")
                .register(meters);
    }
}
