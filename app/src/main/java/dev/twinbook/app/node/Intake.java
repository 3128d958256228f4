package dev.twinbook.app.node;

import dev.twinbook.app.config.KafkaIdentity;
import dev.twinbook.gateway.access.Identity;
import dev.twinbook.gateway.kafka.FinalReplies;
import dev.twinbook.gateway.kafka.IntakeSettings;
import dev.twinbook.gateway.kafka.KafkaIntake;
import dev.twinbook.gateway.protection.BackPressure;
import dev.twinbook.schemas.registry.SchemaRegistry;

/** Wires commands from Kafka. */
final class Intake {
    private Intake() {}

    static void start(Site site, Ledger ledger, SchemaRegistry registry, BackPressure backPressure) {
        KafkaIdentity who = site.deployment().kafkaIdentity();
        IntakeSettings settings = new IntakeSettings(
                site.kafka(), site.self().name(), new Identity(who.name(), who.scopes(), who.prefixes()));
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
