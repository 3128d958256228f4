package dev.twinbook.gateway.registry;

import dev.twinbook.schemas.registry.RegistryClient;
import java.util.Optional;

/** An outside registry makes any new version the latest, also one producer's narrow command schema. */
public final class LatestCommandSchema {
    private LatestCommandSchema() {}

    /** @throws dev.twinbook.schemas.registry.RegistryException if the registry is down, or refuses the login */
    public static Optional<String> warning(RegistryClient registry) {
        return registry.latest(SchemaPolicy.COMMANDS)
                .filter(latest -> !SchemaPolicy.carriesEveryCommand(latest))
                .map(narrow -> "the latest version of the registry's subject " + SchemaPolicy.COMMANDS
                        + " is narrower than this version's command schema, so producers that use the latest lose fields,"
                        + " such as a fee. If a producer registered it, delete that version and turn off the producer's"
                        + " auto.register.schemas");
    }
}
