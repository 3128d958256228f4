package dev.twinbook.chaos;

import static dev.twinbook.chaos.TwoCitySetup.BACKUP;
import static dev.twinbook.chaos.TwoCitySetup.HOME;
import static org.assertj.core.api.Assertions.assertThat;

import dev.twinbook.bench.BenchRun;
import dev.twinbook.chaos.Fault.Kind;
import dev.twinbook.chaos.checker.CampaignHistory;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

/** A short {@code chaos/run campaign}, which throws if a promise is broken. */
@Tag("slow")
class CampaignTest {
    @Test
    void twoCitiesKeepEveryPromiseThroughFourFaults(@TempDir Path folder) throws Exception {
        Campaign campaign = CommandLine.populateCommand(new Campaign(), "--nodes=1");
        List<List<Fault>> rounds = List.of(
                List.of(new Fault(Kind.BANK, "", "", "drop"), new Fault(Kind.KILL, HOME, "", "")),
                List.of(new Fault(Kind.MOVE, BACKUP, "", ""), new Fault(Kind.PAUSE, BACKUP, "postgres", "")));

        CampaignHistory history = campaign.survive(new BenchRun(folder, Duration.ZERO, 0), rounds);

        assertThat(history.answers())
                .extracting(CampaignHistory.Answer::status)
                .contains("accepted", "rejected", "pending");
        assertThat(history.sent()).anyMatch(sent -> sent.id().startsWith("kafka"));
        assertThat(history.reads()).isNotEmpty();
        assertThat(history.bank()).isNotEmpty();
        assertThat(history.answers()).extracting(CampaignHistory.Answer::reason).contains("awaiting_approval");
        assertThat(history.files()).isNotEmpty();
    }
}
