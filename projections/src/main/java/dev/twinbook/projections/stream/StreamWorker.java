package dev.twinbook.projections.stream;

import dev.twinbook.runtime.watchdog.Worker;
import java.util.List;
import org.apache.kafka.streams.KafkaStreams;

/** The threads of one Kafka Streams client, as the watchdog sees them: a round is a poll. */
final class StreamWorker implements Worker {
    private final String application;
    private final KafkaStreams streams;
    private final StreamClients clients;
    private long rounds;
    private volatile boolean restarted;

    StreamWorker(String application, KafkaStreams streams, StreamClients clients) {
        this.application = application;
        this.streams = streams;
        this.clients = clients;
    }

    @Override
    public String name() {
        return "stream-" + application;
    }

    @Override
    public boolean isVital() {
        return false;
    }

    @Override
    public long rounds() {
        boolean polling = streams.metrics().entrySet().stream()
                .filter(metric -> metric.getKey().name().equals("last-poll-seconds-ago"))
                .filter(metric ->
                        !metric.getKey().tags().getOrDefault("client-id", "").contains("restore-consumer"))
                .allMatch(metric -> ((Number) metric.getValue().metricValue()).doubleValue() < 1);
        return polling ? ++rounds : rounds;
    }

    @Override
    public List<Thread> threads() {
        return clients.threads();
    }

    @Override
    public void restart() {
        restarted = true;
        threads().forEach(Thread::interrupt);
    }

    /** Whether the client is to be closed, and another started. */
    boolean wasRestarted() {
        return restarted;
    }
}
