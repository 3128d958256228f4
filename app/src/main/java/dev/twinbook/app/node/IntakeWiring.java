package dev.twinbook.app.node;

import dev.twinbook.gateway.kafka.FinalReplies;
import dev.twinbook.gateway.kafka.IntakeSettings;
import dev.twinbook.gateway.kafka.KafkaIntake;
import dev.twinbook.gateway.protection.BackPressure;
import dev.twinbook.schemas.registry.SchemaRegistry;

/** Wires commands from Kafka. */
final class IntakeWiring {
    private IntakeWiring() {}

    static void start(NodeContext site, LedgerWiring ledger, SchemaRegistry registry, BackPressure backPressure) {
        IntakeSettings settings = new IntakeSettings(
                site.kafka(),
                site.self().name(),
                site.deployment().kafkaIdentity().identity());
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
