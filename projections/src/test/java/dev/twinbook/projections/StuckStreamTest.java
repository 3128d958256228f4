package dev.twinbook.projections;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.twinbook.projections.kafka.Topics;
import dev.twinbook.projections.stream.EventStream;
import dev.twinbook.runtime.watchdog.Watchdog;
import dev.twinbook.runtime.watchdog.Worker;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.streams.processor.PunctuationType;
import org.apache.kafka.streams.processor.api.Processor;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class StuckStreamTest {
    @Test
    void aStreamThatStopsPollingIsStartedAnew(@TempDir Path folder) {
        SimpleMeterRegistry meters = new SimpleMeterRegistry();
        AtomicInteger punctuations = new AtomicInteger();
        Supplier<org.apache.kafka.streams.Topology> topology = () -> new org.apache.kafka.streams.Topology()
                .addSource("events", new ByteArrayDeserializer(), new ByteArrayDeserializer(), Topics.EVENTS)
                .addProcessor("hangs", () -> new HangsOnce(punctuations), "events");
        Supplier<Collection<Worker>> watched = () -> Worker.RUNNING.stream()
                .filter(worker -> worker.name().equals("stream-stuck") && punctuations.get() == 1)
                .toList();
        try (TestCity city = new TestCity(folder)) {
            city.addSet("stuck");
            try (EventStream stream = new EventStream(
                            "stuck",
                            city.kafka,
                            city.directory,
                            "node",
                            folder.resolve("streams"),
                            topology,
                            meters.counter("starts"));
                    Watchdog watchdog = new Watchdog(Duration.ofMillis(100), watched, meters)) {
                await().atMost(TestCity.TIMEOUT)
                        .until(() -> meters.counter("starts").count() > 1
                                && stream.state().equals("running"));
                assertThat(watchdog.stalls().get(0).stuckAt()).contains("HangsOnce");
            }
        }
    }

    private record HangsOnce(AtomicInteger punctuations) implements Processor<byte[], byte[], Void, Void> {
        @Override
        public void init(ProcessorContext<Void, Void> context) {
            context.schedule(Duration.ofMillis(100), PunctuationType.WALL_CLOCK_TIME, now -> {
                if (punctuations.incrementAndGet() == 1) {
                    while (!Thread.interrupted()) {
                        LockSupport.park();
                    }
                }
            });
        }

        @Override
        public void process(org.apache.kafka.streams.processor.api.Record<byte[], byte[]> record) {}
    }
}
