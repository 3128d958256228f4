package dev.twinbook.saga;

import static dev.twinbook.saga.TwoSets.eventually;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.twinbook.ledger.rules.Caller;
import dev.twinbook.ledger.rules.Command;
import dev.twinbook.ledger.rules.LostSteps;
import dev.twinbook.saga.bank.ChannelSpec;
import dev.twinbook.sandbox.ServerFolder;
import dev.twinbook.sandbox.bank.SimulatedBank;
import dev.twinbook.schemas.event.Event;
import dev.twinbook.schemas.event.EventType;
import dev.twinbook.schemas.event.Step;
import dev.twinbook.schemas.reply.Reason;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One node makes two transfers and a payout. Another, with the same bank, stands for the books after a loss. */
@Tag("slow")
class StepRestorerTest {
    private static final String TRANSFER = "'type':'transfer','from':'a','to':'a@far','currency':'USD','amount':";

    @TempDir
    Path folder;

    private SimulatedBank bank;
    private TwoSets node;
    private List<Event> near;

    @BeforeEach
    void loseTheSendersEvents() {
        bank = new SimulatedBank(new ServerFolder(folder.resolve("bank")), "token", List.of());
        ChannelSpec channel = new ChannelSpec("card", bank.lines(), bank.secret(), Duration.ofSeconds(10), 64);
        node = new TwoSets(folder.resolve("after"), channel);
        try (TwoSets before = new TwoSets(folder.resolve("before"), channel)) {
            before.finish(before.command(TRANSFER + 300));
            before.finish(before.command(TRANSFER.replace("a@far", "nobody@far") + 20));
            before.finish(before.payout(7));
            near = before.events("near");
            restore(before.events("far"));
        }
        assertThat(node.sum("a@far")).isEqualTo(300);
    }

    @AfterEach
    void stop() {
        node.close();
        bank.close();
    }

    private void restore(List<Event> events) {
        List<StepRestorer.Lost> lost = events.stream()
                .filter(event -> LostSteps.partOf(event) != null)
                .map(event -> StepRestorer.Lost.of(event, null))
                .toList();
        StepRestorer restorer = new StepRestorer(node, node);
        for (int run = 0; run < 2; run++) {
            eventually(
                    () -> restorer.restore(Caller.system("city"), lost).join().finished());
        }
    }

    @Test
    void eachStepIsWholeAgainAndPaidOnce() {
        restore(near);

        assertThat(node.steps()).isEmpty();
        node.assertNothingInFlight();
        assertThat(List.of(node.sum("a@near"), node.sum("a@far"), node.sum("sys.channel.")))
                .containsExactly(-307L, 300L, 7L);
        assertThat(bank.books().done()).hasSize(1);
    }

    @Test
    void aLostStepWhoseIdNowHasAnotherAmountIsNotCalledRestored() {
        Event payout = near.stream()
                .filter(event -> event.type() == EventType.PAYOUT_SENT)
                .findFirst()
                .orElseThrow();
        // The same id and digest with another amount, as a refund of the rest can have.
        Command other = new Command(
                payout.command(),
                "near",
                requireNonNull(payout.digest()),
                null,
                null,
                node.payout(8).action());
        node.send(Caller.system("city"), List.of(other)).join();

        StepRestorer.Result result = new StepRestorer(node, node)
                .restore(Caller.system("city"), List.of(StepRestorer.Lost.of(payout, null)))
                .join();

        assertThat(result.finished()).isTrue();
        assertThat(result.replies().get(0).reason()).isEqualTo(Reason.ID_CONFLICT);
        assertThat(result.replies().get(0).message()).contains("was for 7 minor units of USD", "ask card");
    }

    @Test
    void whatTheOtherSideDidForACommandThatIsNowRejectedGoesToSuspense() {
        Command sameIdAsTheTransfer = node.command(TRANSFER + 5);
        assertThat(node.finish(sameIdAsTheTransfer).reason()).isEqualTo(Reason.ID_CONFLICT);
        Command freeze = node.command("'type':'freeze_account','account':'a'");
        node.finish(Command.repeatable("freeze", "near", freeze.action()));

        restore(near);

        assertThat(node.sum("sys.clearing.")).isZero();
        eventually(() -> node.sum("sys.channel.") == 7);
        assertThat(node.steps()).extracting(Step::state).containsExactly(Step.State.DISPUTED, Step.State.DISPUTED);
        assertThat(List.of(node.sum("a@near"), node.sum("a@far"), node.sum("sys.suspense.")))
                .containsExactly(0L, 300L, -307L);
    }
}
