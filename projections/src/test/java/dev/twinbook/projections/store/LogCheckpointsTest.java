package dev.twinbook.projections.store;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.twinbook.ledger.log.PostgresLog;
import dev.twinbook.runtime.UnavailableException;
import dev.twinbook.runtime.database.Database;
import dev.twinbook.runtime.database.PostgresSettings;
import dev.twinbook.sandbox.TestServers;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** When a store that holds seq 9 may be emptied, if the log ends at seq 5. */
@Tag("slow")
class LogCheckpointsTest {
    private static final Checkpoint AHEAD = new Checkpoint(1, 9, Instant.parse("2026-01-02T00:00:00Z"));

    private static Database database;
    private static LogCheckpoints checkpoints;

    @BeforeAll
    static void start() {
        database = new Database(
                new PostgresSettings(TestServers.freshDatabase().uri()), "test", 2, Duration.ofSeconds(30));
        new PostgresLog(database).install();
        checkpoints = new LogCheckpoints(database);
    }

    @AfterAll
    static void stop() {
        database.close();
    }

    @BeforeEach
    void endAtFive() {
        database.update("""
                truncate ledger.heads, ledger.log;
                insert into ledger.heads (set_name, epoch, seq) values ('s', 1, 5);
                insert into ledger.log values ('s', 1, 1, 1, 5, 1, '2026-01-01 UTC', '', '', '')""");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "update ledger.heads set trusted_in = ''",
                "update ledger.heads set alone = false",
                "insert into ledger.log values ('s', 1, 1, 6, 9, 1, '2026-01-02 UTC', '', '', '')"
            })
    void notWhileTheLogIsSuspectOrRefilledOrHasJustCaughtUp(String change) {
        database.update(change);
        assertKept();
    }

    @Test
    void notWhileACommitIsOpen() {
        database.call(connection -> {
            connection.setAutoCommit(false);
            Database.execute(connection, "update ledger.heads set seq = 9");
            assertKept();
            return true;
        });
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "update ledger.heads set alone = true",
                "update ledger.heads set alone = false, claimed_by = 'here'",
                "update ledger.heads set alone = false, generation = 2",
                "update ledger.heads set alone = false; update ledger.log set time = '2026-01-03 UTC'"
            })
    void onceTheLogGoesOnWithoutThoseEvents(String change) {
        database.update(change);
        assertThatCode(() -> checkpoints.requireLostForGood("s", AHEAD)).doesNotThrowAnyException();
    }

    private static void assertKept() {
        assertThatThrownBy(() -> checkpoints.requireLostForGood("s", AHEAD)).isInstanceOf(UnavailableException.class);
    }
}
