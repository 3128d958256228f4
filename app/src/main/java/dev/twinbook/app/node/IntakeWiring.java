package dev.twinbook.app.node;

import dev.twinbook.gateway.kafka.FinalReplies;
import dev.twinbook.gateway.kafka.IntakeSettings;
import dev.twinbook.gateway.kafka.KafkaIntake;
import dev.twinbook.gateway.protection.BackPressure;
import dev.twinbook.projections.kafka.KafkaSettings;
import dev.twinbook.schemas.registry.SchemaRegistry;

/** Wires commands from Kafka, if the city has one. */
final class IntakeWiring {
    private IntakeWiring() {}

    static void start(NodeContext site, LedgerWiring ledger, SchemaRegistry registry, BackPressure backPressure) {
        KafkaSettings kafka = site.kafka();
        if (kafka == null) {
            return;
        }
        IntakeSettings settings = new IntakeSettings(
                kafka, site.self().name(), site.deployment().kafkaIdentity().identity());
        FinalReplies finals = site.parts()
                .own(new FinalReplies(
                        site.database("final-replies", 2),
                        settings,
                        ledger.books().router(),
                        registry));
        KafkaIntake intake = site.parts()
                .own(new KafkaIntake(settings, ledger.books(), registry, finals, backPressure, site.meters()));
        site.parts().report("kafka_intake", intake::status);
    }
}
