package dev.twinbook.ledger.writer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.twinbook.ledger.log.PostgresLog;
import dev.twinbook.runtime.UnavailableException;
import dev.twinbook.runtime.database.Database;
import dev.twinbook.runtime.database.Lease;
import dev.twinbook.runtime.database.LeaseGroup;
import dev.twinbook.runtime.database.PostgresSettings;
import dev.twinbook.runtime.job.Waiting;
import dev.twinbook.sandbox.TestServers;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class LeaseGroupTest {
    private static final Duration TIMEOUT = Duration.ofSeconds(30);

    @Test
    void onlyLeasesThatAreStillWantedAndHeldAreExtendedTogether() {
        try (Database database =
                new Database(new PostgresSettings(TestServers.freshDatabase().uri()), "test", 1, TIMEOUT)) {
            new PostgresLog(database).install();
            LeaseGroup group = new LeaseGroup(database, "one", InstantSource.system());
            Lease first = group.lease("first");
            Lease second = group.lease("second");
            Lease stuck = group.lease("stuck");
            Lease lost = group.lease("lost");
            for (Lease lease : List.of(first, second, stuck, lost)) {
                lease.take();
                lease.renew();
            }
            database.update(
                    "update ledger.leases set holder = 'two', until = now() + interval '1 h' where job = 'lost'");

            boolean together = Waiting.until(TIMEOUT, () -> {
                first.renew();
                second.renew();
                return jobs(database, "job = 'second' and xmin = (select xmin from ledger.leases where job = 'first')")
                                .size()
                        == 1;
            });
            assertThat(together).as("one transaction has extended both").isTrue();

            boolean ranOut = Waiting.until(TIMEOUT, () -> {
                first.renew();
                second.renew();
                return jobs(database, "holder = 'one' and ledger.is_held(leases)")
                        .equals(List.of("first", "second"));
            });
            assertThat(ranOut).as("the stuck thread's lease has run out").isTrue();

            assertThatThrownBy(lost::renew).isInstanceOf(UnavailableException.class);
            assertThat(jobs(database, "holder = 'two' and until > now() + interval '50 min'"))
                    .containsExactly("lost");
        }
    }

    private static List<String> jobs(Database database, String condition) {
        return database.query(
                "select job from ledger.leases where " + condition + " order by job", row -> row.getString(1));
    }
}
