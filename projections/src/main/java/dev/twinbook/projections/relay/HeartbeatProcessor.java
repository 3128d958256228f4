package dev.twinbook.projections.relay;

import io.debezium.processors.spi.PostProcessor;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.kafka.connect.data.Struct;
import org.jspecify.annotations.Nullable;

/** Takes the thread that reads the slot through the {@link TailGate} at each heartbeat. Debezium constructs it by name. */
public final class HeartbeatProcessor implements PostProcessor {
    static final String TABLE = "relay_heartbeat";

    /** By the name of the run, since Debezium's settings hold only text. */
    static final Map<String, TailGate> GATES = new ConcurrentHashMap<>();

    private @Nullable TailGate gate;

    @Override
    public void configure(Map<String, ?> settings) {
        gate = GATES.get(String.valueOf(settings.get("run")));
    }

    @Override
    public void apply(Object key, Struct value) {
        try {
            if (gate != null && TABLE.equals(value.getStruct("source").getString("table"))) {
                gate.pass();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public void close() {}
}
