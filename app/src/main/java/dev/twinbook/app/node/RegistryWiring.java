package dev.twinbook.app.node;

import dev.twinbook.app.config.RegistryConfig;
import dev.twinbook.gateway.protection.GuardedRegistry;
import dev.twinbook.gateway.registry.BuiltInRegistry;
import dev.twinbook.gateway.registry.LatestCommandSchema;
import dev.twinbook.gateway.registry.RegistryApi;
import dev.twinbook.projections.kafka.Topics;
import dev.twinbook.schemas.avro.Schemas;
import dev.twinbook.schemas.registry.RegistryClient;
import dev.twinbook.schemas.registry.SchemaRegistry;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import org.slf4j.LoggerFactory;

/** Wires the schema registry: the configured one, or else the built-in one with its HTTP calls. */
final class RegistryWiring {
    private static final Duration CHECK_LATEST_EVERY = Duration.ofSeconds(30);

    private RegistryWiring() {}

    static SchemaRegistry start(NodeContext site, LedgerWiring ledger) {
        RegistryConfig config = site.deployment().registry();
        if (config != null) {
            RegistryClient client = config.client();
            if (site.kafka() != null) {
                warnOfNarrowLatest(site, client);
            }
            GuardedRegistry guarded = new GuardedRegistry(client);
            ledger.protection().breakers.add(() -> List.of(guarded.breaker()));
            return guarded;
        }
        BuiltInRegistry registry = new BuiltInRegistry(ledger.view(), ledger.control(), site.city());
        site.parts().onBothPorts(new RegistryApi(registry));
        return registry;
    }

    private static void warnOfNarrowLatest(NodeContext site, RegistryClient client) {
        AtomicBoolean warned = new AtomicBoolean();
        site.repeat("registry-latest", CHECK_LATEST_EVERY, () -> {
            // After an upgrade, the latest is the earlier version's schema until this one is registered.
            client.register(SchemaRegistry.subjectOf(Topics.COMMANDS), Schemas.COMMAND);
            Optional<String> warning = LatestCommandSchema.warning(client);
            if (!warned.getAndSet(warning.isPresent())) {
                warning.ifPresent(LoggerFactory.getLogger(RegistryWiring.class)::warn);
            }
        });
    }
}
