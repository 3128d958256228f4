package dev.twinbook.projections.stream;

import dev.twinbook.runtime.watchdog.Worker;
import java.util.List;
import org.apache.kafka.common.Metric;
import org.apache.kafka.streams.KafkaStreams;

/** The threads of one Kafka Streams client, as the watchdog sees them: a round is a poll. */
final class StreamWorker implements Worker {
    private final String application;
    private final KafkaStreams streams;
    private final StreamClients clients;

    /** Found once, since the client has dozens of metrics for each Set. */
    private List<? extends Metric> sincePolls = List.of();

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
        if (sincePolls.isEmpty()) {
            sincePolls = streams.metrics().values().stream()
                    .filter(metric -> metric.metricName().name().equals("last-poll-seconds-ago"))
                    .filter(metric -> !metric.metricName()
                            .tags()
                            .getOrDefault("client-id", "")
                            .contains("restore-consumer"))
                    .toList();
        }
        boolean polling = sincePolls.stream().allMatch(metric -> ((Number) metric.metricValue()).doubleValue() < 1);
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
