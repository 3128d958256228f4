package dev.twinbook.app.node;

import dev.twinbook.app.config.RegistryConfig;
import dev.twinbook.gateway.protection.GuardedRegistry;
import dev.twinbook.gateway.registry.BuiltInRegistry;
import dev.twinbook.gateway.registry.RegistryApi;
import dev.twinbook.schemas.registry.RegistryClient;
import dev.twinbook.schemas.registry.SchemaRegistry;
import java.util.List;

/** Wires the schema registry: the configured one, or else the built-in one with its HTTP calls. */
final class RegistryWiring {
    private RegistryWiring() {}

    static SchemaRegistry start(NodeContext site, LedgerWiring ledger) {
        RegistryConfig config = site.deployment().registry();
        if (config != null) {
            GuardedRegistry guarded = new GuardedRegistry(new RegistryClient(
                    config.url(),
                    config.username(),
                    config.password() == null ? null : config.password().value()));
            ledger.protection().breakers.add(() -> List.of(guarded.breaker()));
            return guarded;
        }
        BuiltInRegistry registry = new BuiltInRegistry(ledger.view(), ledger.control(), site.city());
        site.parts().onBothPorts(new RegistryApi(registry));
        return registry;
    }
}
