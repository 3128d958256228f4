package dev.twinbook.app.cli.start;

import dev.twinbook.app.config.Address;
import dev.twinbook.app.config.Deployment;
import dev.twinbook.app.config.KafkaConfig;
import dev.twinbook.app.config.RegistryConfig;
import dev.twinbook.app.config.RequiredTls;
import dev.twinbook.gateway.registry.LatestCommandSchema;
import dev.twinbook.projections.kafka.KafkaRights;
import dev.twinbook.projections.kafka.Topics;
import dev.twinbook.runtime.UnavailableException;
import dev.twinbook.schemas.registry.RegistryException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Finds what is wrong with a city's Kafka. */
final class KafkaChecks {
    private static final int TOPIC_COPIES = 3;

    private final Deployment deployment;
    private final ServerFaults faults;

    KafkaChecks(Deployment deployment, ServerFaults faults) {
        this.deployment = deployment;
        this.faults = faults;
    }

    /** @param newCity whether its topics are still to be made, each with a copy on as many brokers as are up */
    void checkForStart(String city, boolean newCity) {
        KafkaConfig kafka = deployment.city(city).kafka();
        if (kafka != null) {
            isFitToLogIn(city, kafka, newCity && kafka.replicationFactor() == null);
        }
    }

    private boolean isFitToLogIn(String city, KafkaConfig kafka, boolean newCity) {
        List<Address> brokers = kafka.brokers().stream().distinct().toList();
        int needed = newCity ? Math.min(brokers.size(), TOPIC_COPIES) : 1;
        boolean listens = faults.listens("Kafka", brokers, needed, ", so a new city's topics would get too few copies");
        Optional<String> unsafe =
                RequiredTls.brokerProblem(deployment, city, () -> listens ? advertisedHosts(kafka) : List.of());
        unsafe.ifPresent(faults.problems::add);
        return listens && unsafe.isEmpty();
    }

    /** For {@code config check --connect}. */
    void checkAll(String city, boolean newCity) {
        KafkaConfig kafka = deployment.city(city).kafka();
        if (kafka == null) {
            return;
        }
        try {
            if (isFitToLogIn(city, kafka, newCity && kafka.replicationFactor() == null)) {
                KafkaRights rights = KafkaRights.of(
                        kafka.settings(), !deployment.risk().rules().isEmpty());
                faults.problems.addAll(rights.problems(Objects.requireNonNullElse(kafka.username(), "NAME")));
                faults.warnings.addAll(rights.warnings());
            }
        } catch (UnavailableException e) {
            faults.unreachable.add("cannot use " + e.getMessage());
        }
        checkRegistry();
    }

    private void checkRegistry() {
        RegistryConfig registry = deployment.registry();
        try {
            if (registry != null) {
                LatestCommandSchema.warning(registry.client()).ifPresent(faults.warnings::add);
            }
        } catch (RegistryException e) {
            faults.unreachable.add(String.valueOf(e.getMessage()));
        }
    }

    /** Empty while Kafka does not answer, which must not keep a node from starting. */
    private static List<String> advertisedHosts(KafkaConfig kafka) {
        try (Topics topics = new Topics(kafka.settings())) {
            return topics.brokerHosts();
        } catch (UnavailableException e) {
            return List.of();
        }
    }
}
