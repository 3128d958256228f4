package dev.twinbook.risk;

import static java.util.Objects.requireNonNull;

import dev.twinbook.ledger.log.LogReader;
import dev.twinbook.projections.kafka.Topics;
import dev.twinbook.schemas.event.Event;
import java.util.List;
import java.util.function.Consumer;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.KeyValue;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.kstream.Consumed;
import org.apache.kafka.streams.kstream.Repartitioned;
import org.apache.kafka.streams.processor.api.Processor;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.ProcessorSupplier;
import org.apache.kafka.streams.state.KeyValueStore;
import org.apache.kafka.streams.state.Stores;
import org.jspecify.annotations.Nullable;

/** Events, to payments by account, to alerts. A window is judged at each payment, so none waits for a later event to close it. */
final class RiskTopology {
    /** Fixed, so that an account stays with its state when a new Set adds a partition to the events. */
    private static final int PARTITIONS = 4;

    private static final String STORE = "watches";

    private RiskTopology() {}

    /**
     * @param log has the events that were too large for the topic
     * @param raise must have stored the alert when it returns
     */
    static Topology of(RuleSet rules, LogReader log, Consumer<Alert> raise) {
        TopicEvents events = new TopicEvents(log);
        StreamsBuilder builder = new StreamsBuilder();
        builder.addStateStore(
                Stores.keyValueStoreBuilder(Stores.persistentKeyValueStore(STORE), Serdes.String(), Serdes.ByteArray())
                        .withCachingEnabled());
        ProcessorSupplier<String, byte[], Void, Void> judges = () -> new RuleProcessor(rules, raise);
        builder.stream(Topics.EVENTS, Consumed.with(Serdes.ByteArray(), Serdes.ByteArray()))
                .flatMap((set, value) -> payments(rules, events.of(value)))
                .repartition(Repartitioned.with(Serdes.String(), Serdes.ByteArray())
                        .withName("payments")
                        .withNumberOfPartitions(PARTITIONS))
                .process(judges, STORE);
        return builder.build();
    }

    private static List<KeyValue<String, byte[]>> payments(RuleSet rules, @Nullable Event event) {
        return event == null
                ? List.of()
                : rules.movementsOf(event).stream()
                        .map(movement -> KeyValue.pair(movement.account(), Movement.CODEC.encode(movement)))
                        .toList();
    }

    private static final class RuleProcessor implements Processor<String, byte[], Void, Void> {
        private final RuleSet rules;
        private final Consumer<Alert> raise;
        private @Nullable KeyValueStore<String, byte[]> store;

        RuleProcessor(RuleSet rules, Consumer<Alert> raise) {
            this.rules = rules;
            this.raise = raise;
        }

        @Override
        public void init(ProcessorContext<Void, Void> context) {
            store = context.getStateStore(STORE);
        }

        @Override
        public void process(org.apache.kafka.streams.processor.api.Record<String, byte[]> payment) {
            KeyValueStore<String, byte[]> watches = requireNonNull(store);
            byte[] stored = watches.get(payment.key());
            AccountWindows before = stored == null ? AccountWindows.NEW : AccountWindows.CODEC.decode(stored);
            watches.put(
                    payment.key(),
                    AccountWindows.CODEC.encode(rules.apply(before, Movement.CODEC.decode(payment.value()), raise)));
        }
    }
}
