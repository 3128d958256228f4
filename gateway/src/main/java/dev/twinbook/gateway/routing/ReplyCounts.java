package dev.twinbook.gateway.routing;

import dev.twinbook.schemas.EnumNames;
import dev.twinbook.schemas.event.Origin;
import dev.twinbook.schemas.reply.Reply;
import dev.twinbook.schemas.reply.Status;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.List;
import java.util.stream.Stream;

/** Counts the replies that one interface gives, by status. */
public final class ReplyCounts {
    private final List<Counter> counters;

    public ReplyCounts(MeterRegistry meters, Origin.Via via) {
        counters = Stream.of(Status.values())
                .map(status -> Counter.builder("twinbook.replies")
                        .description("Replies to commands")
                        .tag("via", EnumNames.of(via))
                        .tag("status", EnumNames.of(status))
                        .register(meters))
                .toList();
    }

    public void add(Reply reply) {
        counters.get(reply.status().ordinal()).increment();
    }
}
