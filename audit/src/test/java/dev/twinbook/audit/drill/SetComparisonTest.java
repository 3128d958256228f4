package dev.twinbook.audit.drill;

import static org.assertj.core.api.Assertions.assertThat;

import dev.twinbook.audit.backup.WrittenLogs;
import dev.twinbook.audit.replay.Replay;
import dev.twinbook.projections.past.EntityType;
import dev.twinbook.runtime.job.Progress;
import dev.twinbook.schemas.event.Event;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class SetComparisonTest {
    @Test
    void whatTheCopyDidLaterIsNoDifferenceButDamageIs(@TempDir Path folder) {
        try (WrittenLogs logs = new WrittenLogs()) {
            logs.project(logs.batch(
                    1,
                    null,
                    Stream.concat(
                                    Stream.of("edited", "deleted", "moved", "lagging")
                                            .map(WrittenLogs::opening),
                                    Stream.of("{'id':'d','type':'put_document','document':'terms','content':'text'}"))
                            .toList()));
            List<Event> later = logs.batch(
                    2,
                    null,
                    List.of(
                            "{'id':'f','type':'freeze_account','account':'moved'}",
                            "{'id':'g','type':'freeze_account','account':'lagging'}"));
            logs.project(later.subList(0, 1));
            assertThat(compare(logs, folder.resolve("whole")).listed).isEmpty();

            logs.database.update(
                    "update books.accounts set balance = 1, currency = '<script>' where account = 'edited@a'");
            logs.database.update("update books.accounts set account = 'extra@a' where account = 'deleted@a'");
            logs.database.update("update books.document_versions set sha256 = 'other'");
            logs.database.update("insert into books.label_terms values (7, 1, 'account', 'edited@a', 'a')");
            DrillDifferences found = compare(logs, folder.resolve("damaged"));
            assertThat(found.listed)
                    .extracting(DrillReport.Difference::subject)
                    .containsExactly(
                            "account deleted@a",
                            "account edited@a",
                            "account extra@a",
                            "document terms@a",
                            "books.label_terms from seq 0 on");

            Instant now = WrittenLogs.START;
            DrillReport report =
                    new DrillReport(false, "<b>", now, now, "", 4, 1, 2, now, 0L, found.count, List.of(), found.listed);
            assertThat(DrillPage.of(report))
                    .contains("Failed", "&lt;script&gt;", "&lt;b&gt;")
                    .doesNotContain("<script", "<b>");
        }
    }

    private static DrillDifferences compare(WrittenLogs logs, Path folder) {
        DrillDifferences differences = new DrillDifferences();
        try (Replay source = new Replay("a", logs.log, folder, EntityType::keepSnapshots)) {
            source.advanceTo(5, () -> true, Progress.UNWATCHED);
            SetComparison comparison = new SetComparison(source, logs.log, differences, Progress.UNWATCHED);
            comparison.run(List.of(new TableStore(logs.database, "a")));
            SetComparison.compareQueryIndex("a", logs.log, logs.database, differences, Progress.UNWATCHED);
        }
        return differences;
    }
}
