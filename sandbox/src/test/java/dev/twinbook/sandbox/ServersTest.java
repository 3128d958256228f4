package dev.twinbook.sandbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import redis.clients.jedis.Jedis;

@Tag("slow")
class ServersTest {
    @TempDir
    Path temporary;

    private Path folder() {
        return temporary.resolve("with a space");
    }

    @Test
    void postgresKeepsItsDataAndAddressWhenItsFolderIsTakenOver() throws SQLException {
        try (Postgres abandoned = new Postgres(folder())) {
            abandoned.start();
            DatabaseAddress database = abandoned.database();
            try (Connection connection = database.connect()) {
                connection.createStatement().execute("CREATE TABLE kept AS SELECT 7 AS n");
            }
            try (Postgres reopened = new Postgres(folder())) {
                reopened.start();

                assertThat(abandoned.pids()).isEmpty();
                assertThat(reopened.database()).isEqualTo(database);
                assertThat(select(database, "n || current_setting('fsync') || current_setting('wal_level') FROM kept"))
                        .isEqualTo("7onlogical");
                assertThat(select(TestServers.freshDatabase(reopened), "to_regclass('kept')"))
                        .isNull();
                DatabaseAddress guessed =
                        new DatabaseAddress(database.host(), database.port(), database.name(), database.user(), "x");
                assertThatThrownBy(guessed::connect).hasMessageContaining("password");
            }
        }
    }

    @Test
    void kafkaKeepsItsTopicsThroughAKill() throws Exception {
        try (Kafka kafka = new Kafka(folder())) {
            kafka.start();
            try (Admin admin = Admin.create(new HashMap<>(kafka.clientProperties()))) {
                admin.createTopics(List.of(new NewTopic("kept", 1, (short) 1)))
                        .all()
                        .get();
            }
            kafka.kill();
            assertThat(kafka.pids()).isEmpty();
            kafka.start();
            try (Admin admin = Admin.create(new HashMap<>(kafka.clientProperties()))) {
                assertThat(admin.listTopics().names().get()).containsExactly("kept");
            }
        }
    }

    @Test
    void sentinelsPromoteTheReplicaAndTheOldMasterFollowsIt() {
        try (Redis redis = new Redis(folder())) {
            redis.start();
            try (Jedis master = redis.connectToMaster()) {
                master.set("kept", "7");
                assertThat(master.waitReplicas(1, 1_500)).isEqualTo(1);
            }
            redis.killMaster();
            await().atMost(Duration.ofMinutes(1)).ignoreExceptions().until(() -> {
                try (Jedis promoted = redis.connectToMaster()) {
                    return promoted.set("written", "8").equals("OK");
                }
            });
            redis.start();

            assertThat(redis.pids()).hasSize(5);
            try (Jedis master = redis.connectToMaster()) {
                assertThat(master.mget("kept", "written")).containsExactly("7", "8");
            }
        }
    }

    private static String select(DatabaseAddress database, String what) throws SQLException {
        try (Connection connection = database.connect();
                ResultSet row = connection.createStatement().executeQuery("SELECT " + what)) {
            row.next();
            return row.getString(1);
        }
    }
}
