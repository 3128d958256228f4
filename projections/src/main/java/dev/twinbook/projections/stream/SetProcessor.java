package dev.twinbook.projections.stream;

import dev.twinbook.ledger.control.SetDirectory;
import dev.twinbook.schemas.event.Event;
import io.micrometer.core.instrument.Counter;
import java.time.Duration;
import java.util.List;
import org.apache.kafka.streams.processor.PunctuationType;
import org.apache.kafka.streams.processor.api.Processor;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.jspecify.annotations.Nullable;

/** The stream's task for one partition, and so one Set: it decodes each event once, for every store. */
final class SetProcessor implements Processor<byte[], byte[], Void, Void> {
    private static final Duration POLL_INTERVAL = Duration.ofMillis(200);

    private final SetDirectory directory;
    private final List<Projector> projectors;
    private final Counter unreadable;
    private int partition;
    private @Nullable String set;

    SetProcessor(SetDirectory directory, List<Projector> projectors, Counter unreadable) {
        this.directory = directory;
        this.projectors = projectors;
        this.unreadable = unreadable;
    }

    @Override
    public void init(ProcessorContext<Void, Void> context) {
        partition = context.taskId().partition();
        adopt();
        if (set == null) {
            // This node may learn of a new Set after it has got its partition.
            context.schedule(POLL_INTERVAL, PunctuationType.WALL_CLOCK_TIME, now -> adopt());
        }
    }

    private void adopt() {
        if (set == null && partition < directory.all().size()) {
            String name = directory.all().get(partition).name();
            projectors.forEach(projector -> projector.adopt(name));
            set = name;
        }
    }

    @Override
    public void process(org.apache.kafka.streams.processor.api.Record<byte[], byte[]> record) {
        byte[] value = record.value();
        Event event = EventStream.decode(value);
        if (event == null) {
            // If it stood for a real event, the stores read that from the log.
            unreadable.increment();
        } else if (event.set().equals(set)) {
            for (Projector projector : projectors) {
                projector.offer(event, value.length);
            }
        }
    }

    @Override
    public void close() {
        String name = set;
        set = null;
        if (name != null) {
            projectors.forEach(projector -> projector.abandon(name));
        }
    }
}
