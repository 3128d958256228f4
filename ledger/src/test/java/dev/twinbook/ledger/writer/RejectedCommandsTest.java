package dev.twinbook.ledger.writer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.twinbook.ledger.Commands;
import dev.twinbook.ledger.rules.Command;
import dev.twinbook.schemas.reply.Reply;
import dev.twinbook.schemas.reply.Status;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class RejectedCommandsTest {
    /** Five batches that each fail at their 500th member. */
    private static List<Command> batches() {
        String members = "{'type':'set_limits','account':'a'},".repeat(499) + "{'type':'release_hold','hold':'none'}";
        return IntStream.range(0, 5)
                .mapToObj(i -> Commands.of("b" + i, "batch commands=[" + members + "]"))
                .toList();
    }

    @Test
    void aCommitEndsAfterAThousandCommandsWereDecidedInVain(@TempDir Path folder) {
        try (Rig rig = new Rig(folder)) {
            rig.accept("open_account account=a currency=USD");
            AtomicInteger commits = new AtomicInteger();
            rig.commits = append -> {
                append.run();
                commits.incrementAndGet();
            };

            List<Reply> replies = rig.send(batches());

            assertThat(replies).extracting(Reply::status).containsOnly(Status.REJECTED);
            assertThat(replies).extracting(Reply::index).containsOnly(499);
            assertThat(commits).hasValueGreaterThanOrEqualTo(3);
        }
    }

    @Test
    void aDryRunStopsAfterAThousandMembersWereDecidedInVain(@TempDir Path folder) {
        try (Rig rig = new Rig(folder)) {
            rig.accept("open_account account=a currency=USD");

            List<Reply> replies = rig.send(Commands.ADMIN.inDryRun(), batches());

            assertThat(replies).extracting(Reply::index).containsExactly(499, 499, 499, null, null);
            assertThat(replies.get(3).message()).contains("at most 1000 members of batches that are then rejected");
        }
    }
}
