package dev.twinbook.app.node;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.twinbook.app.Failure;
import dev.twinbook.ledger.control.ControlView;
import dev.twinbook.ledger.control.ControlWriter;
import dev.twinbook.ledger.control.Units;
import dev.twinbook.ledger.log.OneCitySession;
import dev.twinbook.ledger.log.PostgresLog;
import dev.twinbook.ledger.rules.Caller;
import dev.twinbook.ledger.rules.Names;
import dev.twinbook.ledger.writer.SetWriter;
import dev.twinbook.ledger.writer.WriterSettings;
import dev.twinbook.runtime.database.Database;
import dev.twinbook.runtime.database.Lease;
import dev.twinbook.runtime.database.PostgresSettings;
import dev.twinbook.sandbox.TestServers;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class NodeUnitsTest {
    private static final ZoneId UTC = ZoneId.of("UTC");
    private static final Caller SYSTEM = Caller.system("east");

    @Test
    void nodesThatStartedWithoutAWriterEndUpWithTheFirstStoredUnits(@TempDir Path folder) {
        PostgresSettings postgres =
                new PostgresSettings(TestServers.freshDatabase().uri());
        try (Database database = new Database(postgres, "test", 4, Duration.ofMinutes(1))) {
            PostgresLog log = new PostgresLog(database);
            log.install();
            ControlView view = new ControlView(log);
            NodeUnits first = new NodeUnits(Units.declared(UTC, Map.of("POINTS", 0)), view);
            NodeUnits adding = new NodeUnits(Units.declared(UTC, Map.of("POINTS", 0, "GOLD", 3)), view);
            NodeUnits other =
                    new NodeUnits(Units.declared(ZoneId.of("Asia/Tokyo"), Map.of("POINTS", 2, "MILES", 0)), view);
            other.requireNoConflict();
            assertThat(first.areStored()).isFalse();
            assertThat(other.currencies().scale("POINTS")).isEqualTo(2);

            Lease lease = new Lease(database, Names.CONTROL_SET, "node-1", Clock.systemUTC());
            WriterSettings settings = new WriterSettings(Names.CONTROL_SET, "east", UTC, folder);
            try (SetWriter writer = new SetWriter(
                    settings,
                    () -> OneCitySession.open(Names.CONTROL_SET, log, lease),
                    log,
                    new SimpleMeterRegistry())) {
                ControlWriter control = new ControlWriter(view, writer);
                first.store(control, SYSTEM);
                assertThat(adding.currencies().knows("GOLD")).isFalse();
                other.store(control, SYSTEM);
                adding.store(control, SYSTEM);
            }

            assertThat(Units.in(view)).contains(Units.declared(UTC, Map.of("POINTS", 0, "GOLD", 3)));
            ControlView late = new ControlView(log);
            List<Optional<Units>> heard = new ArrayList<>();
            late.onChange(() -> heard.add(Units.in(late)));
            late.refresh();
            assertThat(heard).containsExactly(Optional.empty(), Units.in(view));
            first.requireNoConflict();
            assertThat(first.currencies().scale("GOLD")).isEqualTo(3);
            assertThat(other.currencies().scale("POINTS")).isZero();
            assertThat(other.zone()).isEqualTo(UTC);
            assertThatThrownBy(other::requireNoConflict)
                    .isInstanceOf(Failure.class)
                    .hasMessageContainingAll("zone: UTC", "assets: {POINTS: 0}");
        }
    }
}
