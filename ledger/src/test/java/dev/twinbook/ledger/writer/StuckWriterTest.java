package dev.twinbook.ledger.writer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.twinbook.ledger.Commands;
import dev.twinbook.ledger.rules.StateTable;
import dev.twinbook.runtime.watchdog.Watchdog;
import dev.twinbook.runtime.watchdog.Worker;
import dev.twinbook.schemas.reply.Status;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class StuckWriterTest {
    @Test
    void whatWaitsBehindAStuckWriterIsTurnedDownAndItsSetGoesToTheStandby(@TempDir Path folder) {
        CompletableFuture<Boolean> released = new CompletableFuture<>();
        CompletableFuture<Worker> stuck = new CompletableFuture<>();
        try (Rig rig = new Rig(folder)) {
            rig.send("first", "open_account account=a currency=USD");
            SetWriter first = rig.writer;
            rig.commits = commit -> {
                if (stuck.complete((Worker) Thread.currentThread())) {
                    released.join();
                }
                commit.run();
            };
            var inHand =
                    first.send(Commands.ADMIN, List.of(Commands.of("in hand", "open_account account=b currency=USD")));
            List<Worker> watched = List.of(stuck.join());
            var behind =
                    first.send(Commands.ADMIN, List.of(Commands.of("behind", "open_account account=c currency=USD")));
            rig.writer = rig.start("standby");
            try (Watchdog watchdog = new Watchdog(Duration.ofMillis(300), () -> watched, new SimpleMeterRegistry())) {
                assertThat(behind.join().get(0).message()).contains("its writer was stuck");
                assertThat(watchdog.stalls().get(0).stuckAt()).contains("StuckWriterTest");
                assertThat(rig.send("behind", "open_account account=c currency=USD")
                                .status())
                        .isEqualTo(Status.ACCEPTED);
            } finally {
                released.complete(true);
                first.close();
            }
            assertThat(inHand.join().get(0).status()).isEqualTo(Status.RETRY);
            assertThat(rig.read(StateTable.ACCOUNTS, "b")).isNull();
        }
    }
}
