package dev.twinbook.bench.faults;

import static dev.twinbook.bench.faults.Trial.BACKUP;
import static dev.twinbook.bench.faults.Trial.HOME;
import static org.assertj.core.api.Assertions.assertThat;

import dev.twinbook.bench.Run;
import dev.twinbook.bench.checker.History;
import dev.twinbook.bench.faults.Blow.Kind;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

/** A short {@code bench/run campaign}, which throws if a promise is broken. */
class CampaignTest {
    @Test
    void twoCitiesKeepEveryPromiseThroughFourFaults(@TempDir Path folder) throws Exception {
        Campaign campaign = CommandLine.populateCommand(new Campaign(), "--nodes=1");
        List<List<Blow>> rounds = List.of(
                List.of(new Blow(Kind.BANK, "", "", "drop"), new Blow(Kind.KILL, HOME, "", "")),
                List.of(new Blow(Kind.MOVE, BACKUP, "", ""), new Blow(Kind.PAUSE, BACKUP, "postgres", "")));

        History history = campaign.survive(new Run(folder, Duration.ZERO, 0), rounds);

        assertThat(history.answers()).extracting(History.Answer::status).contains("accepted", "rejected", "pending");
        assertThat(history.sent()).anyMatch(sent -> sent.id().startsWith("kafka"));
        assertThat(history.reads()).isNotEmpty();
        assertThat(history.bank()).isNotEmpty();
    }
}
