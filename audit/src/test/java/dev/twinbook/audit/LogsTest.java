package dev.twinbook.audit;

import static dev.twinbook.audit.AuditedCity.open;
import static dev.twinbook.audit.AuditedCity.transfer;
import static dev.twinbook.audit.findings.Finding.Kind.DAMAGED;
import static dev.twinbook.audit.findings.Finding.Kind.MISSING;
import static dev.twinbook.audit.findings.Finding.Kind.UNBALANCED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.twinbook.audit.check.AuditOptions;
import dev.twinbook.audit.check.AuditRun;
import dev.twinbook.audit.check.Auditor;
import dev.twinbook.audit.findings.Finding;
import dev.twinbook.audit.rebuild.Rebuild;
import dev.twinbook.ledger.log.Batch;
import dev.twinbook.ledger.log.Position;
import dev.twinbook.ledger.log.PostgresLog;
import dev.twinbook.ledger.rules.BetweenSets;
import dev.twinbook.projections.cut.Cut;
import dev.twinbook.projections.cut.Cuts;
import dev.twinbook.runtime.DamagedLogException;
import dev.twinbook.runtime.database.Database;
import dev.twinbook.runtime.job.Progress;
import dev.twinbook.schemas.event.Step;
import dev.twinbook.schemas.reply.Reply;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.assertj.core.api.ListAssert;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The checks of the logs themselves. No projection runs here, which is lag and no difference. */
@Tag("slow")
class LogsTest {
    private static final String FLIP =
            "update ledger.log set payload = set_byte(payload, 20, get_byte(payload, 20) # 1) where set_name = 'a' and last_seq = ?";

    private final AuditedCity city = new AuditedCity();

    @BeforeEach
    void fill() {
        city.send(open("alice@a", "USD"), open("bob@a", "USD"));
        city.send(open("carol@b", "USD"));
        for (int i = 0; i < 3; i++) {
            city.send(transfer("alice@a", "bob@a", 10));
        }
        city.copyLogsThere();
    }

    @AfterEach
    void stop() {
        city.close();
    }

    /** The shared Redis and Kafka may hold another test's Sets, so only the logs' own checks count. */
    private ListAssert<Finding> assertLogFindings() {
        List<Finding> findings = new ArrayList<>();
        AuditOptions impatient = new AuditOptions(false, true, true, Duration.ZERO, 0, Duration.ZERO);
        new Auditor(
                        new AuditRun(city.site, impatient, city.audits.findings(), Progress.UNWATCHED, findings::add),
                        city.audits.cuts())
                .full();
        return assertThat(findings)
                .filteredOn(finding -> finding.store() == Finding.Store.LOG
                        && !finding.subject().matches("the replay.*|.*Redis.*"));
    }

    @Test
    void damageIsNamedByBatchAndRepairedOnlyFromAWholeChain() {
        assertLogFindings().isEmpty();
        city.database.update(FLIP, 2);
        city.database.update("delete from ledger.log where set_name = 'a' and last_seq = 5");
        city.there.update(FLIP, 4);
        assertLogFindings()
                .extracting(Finding::copy, Finding::kind, Finding::subject)
                .contains(
                        tuple("log in here", DAMAGED, "the batch of seqs 1 to 2"),
                        tuple("log in here", MISSING, "the stretch of seqs 5 to 5"),
                        tuple("log in there", DAMAGED, "the batch of seqs 4 to 4"));
        assertThatThrownBy(() -> city.audits.rebuild(List.of(Rebuild.Store.SQL), Progress.UNWATCHED))
                .isInstanceOf(DamagedLogException.class);
        assertThatThrownBy(() -> city.audits.repairLog("a", "there", Progress.UNWATCHED))
                .hasMessageContaining("nothing was copied");

        city.there.update(FLIP, 4);
        assertThat(city.audits.repairLog("a", "there", Progress.UNWATCHED))
                .extracting(Finding::subject)
                .containsExactly("the batch of seqs 1 to 2", "the batch of seqs 5 to 5");
        assertThat(city.database.query(
                        "select batch->>'last_seq' from audit.replaced_batches", row -> row.getString(1)))
                .containsExactly("2");
        assertLogFindings().isEmpty();
    }

    @Test
    void aTailThatIsCutWithItsHeadShowsInTheWritersState() {
        city.audits.rebuild(List.of(Rebuild.Store.STATE), Progress.UNWATCHED);
        cutBack(city.database, "a", 4);
        assertLogFindings()
                .extracting(Finding::subject, Finding::before, Finding::after)
                .containsExactly(
                        tuple("the tail that writer state on node has seen", "ends at seq 4", "reaches seq 5"));
    }

    @Test
    void anotherHistoryIsFoundAndNeverCopied() {
        cutBack(city.there, "a", 4);
        assertLogFindings().isEmpty();
        PostgresLog theirs = new PostgresLog(city.there);
        Batch ours = city.log.batchAt("a", 5).orElseThrow();
        theirs.append(Batch.seal(
                "a",
                1,
                ours.epoch(),
                ours.time().plusSeconds(1),
                ours.start(),
                city.log.batchReader().encodedEvents(ours)));
        assertLogFindings()
                .extracting(Finding::copy, Finding::kind)
                .containsExactly(tuple("log in there", Finding.Kind.WRONG));
        assertThatThrownBy(() -> city.audits.repairLog("a", "there", Progress.UNWATCHED))
                .hasMessageContaining("does not lead to");
    }

    @Test
    void moneyOnItsWayMatchesAtEveryStage() {
        Step step = city.openStep(30);
        assertLogFindings().isEmpty();
        Reply delivered = city.send(List.of(BetweenSets.delivery(step))).get(0);
        assertLogFindings().isEmpty();
        city.send(List.of(BetweenSets.answer(step, delivered)));
        assertLogFindings().isEmpty();

        Step undelivered = city.openStep(7);
        city.send(List.of(BetweenSets.answer(undelivered, delivered)));
        assertLogFindings()
                .extracting(Finding::kind, Finding::subject, Finding::before)
                .containsExactly(tuple(UNBALANCED, "the sum of sys.clearing.b.USD@a and sys.clearing.a.USD@b", "7"));
    }

    @Test
    void aCutLeavesOutEffectsWithoutTheirCauses() {
        Cuts cuts = new Cuts(city.database, false);
        Cut before = cuts.now(Progress.UNWATCHED);
        Step step = city.openStep(30);
        Cut opened = cuts.now(Progress.UNWATCHED);
        city.send(List.of(BetweenSets.answer(
                step, city.send(List.of(BetweenSets.delivery(step))).get(0))));
        Cut finished = cuts.now(Progress.UNWATCHED);
        assertThat(finished).isEqualTo(cuts.heads());
        assertThat(cuts.within(mixed(before, finished), Progress.UNWATCHED)).isEqualTo(before);
        assertThat(cuts.within(mixed(finished, before), Progress.UNWATCHED)).isEqualTo(opened);
    }

    private static Cut mixed(Cut ofA, Cut ofB) {
        SortedMap<String, Position> ends = new TreeMap<>(ofA.ends());
        ends.put("b", ofB.end("b"));
        return new Cut(ends);
    }

    private static void cutBack(Database database, String set, long seq) {
        database.update("""
                with lost as (delete from ledger.log where set_name = ? and last_seq > ?)
                update ledger.heads set (seq, hash) = (select last_seq, hash from ledger.log where set_name = ? and last_seq = ?)
                where set_name = ?""", set, seq, set, seq, set);
    }
}
