package dev.twinbook.ledger.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.twinbook.ledger.Commands;
import dev.twinbook.schemas.event.Digest;
import dev.twinbook.schemas.event.Event;
import dev.twinbook.schemas.event.Step;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Each side of a step loses its events, the books move on, and the events are resubmitted twice. */
class LostStepsTest {
    private static final String TRANSFER = "transfer from=a to=b@far amount=300 currency=USD -> pending\n";
    private static final String PAYOUT =
            "payout account=a channel=card amount=300 currency=USD destination=x -> pending\n";
    private static final String ORDER = "create_order order=o payee=b amount=400 currency=USD -> accepted\n";

    private final TestSets world = new TestSets();

    private List<Event> lose(String set, String table) {
        int kept = world.events.size();
        world.run(table);
        return world.lose(set, kept);
    }

    private void resubmit(List<Event> lost) {
        world.resubmit(lost);
        int once = world.events.size();
        world.resubmit(lost);
        assertThat(world.events).as("after a second resubmission").hasSize(once);
    }

    private void expect(String balances) {
        world.run("wait PT0S -> ok " + balances);
    }

    @Test
    void aLostCreditReachesItsAccountEvenIfThatWasClosedSince() {
        List<Event> lost = lose("far", TRANSFER + "peer -> accepted");
        world.run("close_account account=b@far -> accepted");
        resubmit(lost);
        expect("a=9700 b@far=300 sys.clearing.far.USD=300 sys.clearing.local.USD@far=-300");
    }

    @Test
    void aLostCreditGoesToSuspenseIfItsAccountNowHasAnotherCurrency() {
        List<Event> lost = lose("far", """
                open_account account=c@far currency=USD -> accepted
                transfer from=a to=c@far amount=300 currency=USD -> pending
                peer -> accepted""");
        world.run("open_account account=c@far currency=EUR -> accepted");
        resubmit(lost);
        expect("c@far=0 sys.suspense.USD@far=300 sys.clearing.local.USD@far=-300");
    }

    @Test
    void aLostDebitForAnOrderIsTakenEvenIfTheMoneyWasSpentSince() {
        List<Event> lost = lose("far", ORDER + "pay_order order=o payer=a@far -> pending\npeer -> accepted b=400");
        world.run("transfer from=a@far to=b@far amount=10000 currency=USD -> accepted");
        resubmit(lost);
        expect("a@far=-400 sys.clearing.local.USD@far=400 sys.clearing.far.USD=-400");
    }

    @Test
    void aLostRefusalStaysARefusal() {
        world.run("freeze_account account=b@far -> accepted");
        List<Event> lost = lose("far", TRANSFER + "peer -> account_frozen a=10000");
        Step step = world.step.in(Step.State.OPEN, null, null);
        world.run("unfreeze_account account=b@far -> accepted");
        resubmit(lost);
        assertThat(Commands.outcome(world.decide(BetweenSets.delivery(step)))).isEqualTo("account_frozen");
    }

    @Test
    void aDeliveryThatWasDecidedAgainKeepsItsNewAnswer() {
        world.run(TRANSFER);
        int kept = world.events.size();
        world.decide(BetweenSets.delivery(world.step));
        List<Event> lost = world.lose("far", kept);
        world.run("freeze_account account=b@far -> accepted\npeer -> account_frozen");
        resubmit(lost);
        expect("a=10000 b@far=0");
    }

    @Test
    void aLostPayoutByFileComesBackWithItsFileAndTheFeeOfItsReturn() {
        int kept = world.events.size();
        BankSteps.Payout payout = new BankSteps.Payout("a@local", "card", 100, "USD", "iban", "Ann", true);
        world.decide(new Command("out", "local", Digest.OF_ID, null, null, payout));
        String step = world.all(StateTable.STEPS).get(0).id();
        world.decide(new FiledPayouts.FilePayout(step, "TB1", null).command("local"));
        resubmit(world.lose("local", kept));
        assertThat(world.all(StateTable.STEPS).get(0).details().file()).isEqualTo("TB1");

        kept = world.events.size();
        world.decide(new FiledPayouts.OnStatement(step, false, 0, null).command("local"));
        world.decide(new FiledPayouts.OnStatement(step, true, 5, null).command("local"));
        resubmit(world.lose("local", kept));
        expect("a=9995 sys.channel.card.USD=5");
    }

    @Test
    void aLostOpeningIsPaidOnce() {
        resubmit(lose("local", TRANSFER + "peer -> accepted"));
        world.run("peer -> accepted a=9700 b@far=300 sys.in-flight.USD=0");
    }

    @Test
    void aLostTransferWhoseMoneyWasSpentSinceIsDisputed() {
        List<Event> lost = lose("local", TRANSFER + "peer -> accepted");
        world.run("transfer from=a to=b amount=10000 currency=USD -> accepted");
        resubmit(lost);
        world.run("""
                resolve_step step=STEP reason=early -> illegal_transition
                peer -> accepted a=0 b@far=300 sys.suspense.USD=-300 sys.clearing.far.USD=300
                peer -> unknown_step sys.suspense.USD=-300
                resolve_step step=STEP reason=billed -> accepted""");
        resubmit(lost);
        assertThat(world.all(StateTable.STEPS)).isEmpty();
    }

    @Test
    void aRejectedTransferThatHadNotArrivedNeverDoes() {
        List<Event> lost = lose("local", TRANSFER);
        world.run("freeze_account account=a -> accepted");
        resubmit(lost);
        world.run("peer -> accepted a=10000 b@far=0 sys.suspense.USD=0");
        assertThat(world.all(StateTable.STEPS)).isEmpty();
    }

    @Test
    void aLostChargeOfAnOrderThatExpiredSinceIsDisputed() {
        world.run(ORDER);
        List<Event> lost = lose("local", "pay_order order=o channel=card -> pending\nbank succeeded -> accepted");
        world.run("wait PT1H -> ok o=cancelled");
        resubmit(lost);
        expect("b=0 sys.channel.card.USD=-400 sys.suspense.USD=400");
    }

    @Test
    void aLostRefundOfTheRestKeepsItsAmount() {
        world.run(ORDER + "pay_order order=o channel=card -> pending\nbank succeeded -> accepted");
        List<Event> lost = lose("local", "refund_order order=o -> pending\nbank succeeded -> accepted");
        world.run("refund_order order=o amount=100 -> pending\nbank succeeded -> accepted");
        resubmit(lost);
        expect("b=300 sys.channel.card.USD=100 sys.suspense.USD=-400");
    }

    @Test
    void aLostAnswerAndItsContradictionAreBookedAgain() {
        world.run(PAYOUT);
        resubmit(lose("local", "bank failed -> declined\nbank succeeded -> accepted"));
        expect("a=10000 sys.channel.card.USD=300 sys.suspense.USD=-300");
    }

    @Test
    void aLostAnswerDoesNotContradictANewerOne() {
        world.run(PAYOUT);
        List<Event> lost = lose("local", "bank failed -> declined\nbank succeeded -> accepted");
        world.run("bank succeeded -> accepted");
        resubmit(lost);
        expect("a=9700 sys.channel.card.USD=300 sys.suspense.USD=0");
    }

    @Test
    void aStepThatWasSettledOpensWithItsOutcomeSoThatItIsNeverSent() {
        List<Event> lost = lose("local", PAYOUT);
        world.decide(LostSteps.restore(lost.get(0), Step.Outcome.SUCCEEDED));
        assertThat(world.step.outcome()).isEqualTo(Step.Outcome.SUCCEEDED);
        world.run("settle_step step=STEP outcome=succeeded reason=wired -> accepted a=9700 sys.channel.card.USD=300");
    }
}
