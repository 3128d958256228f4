package dev.twinbook.projections.relay;

import static org.assertj.core.api.Assertions.assertThat;

import dev.twinbook.projections.TestCity;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class SlotTest {
    private static final String CREATE = "select pg_create_logical_replication_slot(?, 'pgoutput')";

    @Test
    void aSlotThatAnotherNodesRelayDroppedIsNoLoss(@TempDir Path folder) {
        try (TestCity city = new TestCity(folder)) {
            ReplicationSlot slot = new ReplicationSlot(city.database);
            slot.drop();
            city.database.query(CREATE, row -> true, slot.name());
            assertThat(slot.wasLost()).isFalse();

            new ReplicationSlot(city.database).drop();
            assertThat(slot.wasLost()).isFalse();

            city.database.query(CREATE, row -> true, slot.name());
            slot.drop();
            city.database.query(CREATE, row -> true, slot.name());
            city.database.query("select pg_drop_replication_slot(?)", row -> true, slot.name());
            assertThat(slot.wasLost()).isTrue();
        }
    }
}
