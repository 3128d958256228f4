package dev.twinbook.ledger.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.twinbook.ledger.Commands;
import dev.twinbook.schemas.event.Cause;
import dev.twinbook.schemas.event.Event;
import dev.twinbook.schemas.event.Step;
import dev.twinbook.schemas.reply.Reply;
import dev.twinbook.schemas.reply.Status;
import java.util.List;
import org.junit.jupiter.api.Test;

class StepRulesTest {
    private final TestSets world = new TestSets();

    @Test
    void aTransferBetweenSetsArrivesOrComesBack() {
        world.run("""
                set_limits account=a per_day=100                    -> accepted
                transfer from=a to=b@far amount=60 currency=USD     -> pending a=9940 sys.in-flight.USD=60
                peer                                                -> accepted b@far=60 sys.in-flight.USD=0
                reverse transfer=c10                                -> wrong_set sys.clearing.far.USD=60
                freeze_account account=b@far                        -> accepted sys.clearing.local.USD@far=-60
                transfer from=a to=b@far amount=40 currency=USD     -> pending
                settle_step step=STEP outcome=failed reason=tired   -> illegal_transition
                freeze_account account=a                            -> accepted
                peer                                                -> account_frozen a=9940 sys.in-flight.USD=0
                unfreeze_account account=a                          -> accepted
                transfer from=a to=b amount=40 currency=USD         -> accepted
                transfer from=b to=b@far amount=40 currency=USD     -> pending b=0
                close_account account=b                             -> account_not_empty
                transfer from=mint to=sys.in-flight.USD amount=1 currency=USD          -> forbidden
                transfer from=mint to=sys.clearing.local.USD@far amount=1 currency=USD -> forbidden
                """);
    }

    @Test
    void theFinishAnswersTheFirstCommandAndNamesItsCause() {
        Command transfer = Commands.of("K", Commands.transfer("a", "b@far", 5));
        Reply pending = world.decide(transfer);
        assertThat(world.decide(transfer).status()).isEqualTo(Status.PENDING);
        world.run("peer -> accepted");
        List<Event> last = world.events.subList(world.events.size() - 2, world.events.size());
        assertThat(last.get(0).cause()).isEqualTo(new Cause("local", 1, pending.seq(), "K"));
        assertThat(last.get(1).cause())
                .isEqualTo(new Cause("far", 1, last.get(0).seq(), "K"));
        assertThat(world.decide(transfer))
                .extracting(Reply::status, Reply::duplicate)
                .containsExactly(Status.ACCEPTED, true);
        world.run("peer -> unknown_step b@far=5");
    }

    @Test
    void aPayerInAnotherSetPaysAndIsRefunded() {
        world.run("""
                create_order order=o payee=b amount=10000 fee=300 currency=USD confirm_within=PT1H -> accepted
                pay_order order=o payer=b@far       -> pending o=paying
                pay_order order=o payer=a           -> payment_in_progress
                cancel_order order=o                -> payment_in_progress
                peer                                -> insufficient_funds o=created
                pay_order order=o payer=a@far       -> pending
                peer                                -> accepted o=paid a@far=0 sys.escrow.USD=10000
                freeze_account account=a@far        -> accepted
                refund_order order=o amount=3333    -> pending sys.escrow.USD=6667
                refund_order order=o amount=1       -> payment_in_progress
                confirm_order order=o               -> payment_in_progress
                wait PT2H                           -> ok o=paid
                peer                                -> accepted a@far=3333 o=closed b=6466 sys.fees.USD=201
                refund_order order=o                -> pending b=0 sys.fees.USD=0 o=closed
                peer                                -> accepted o=refunded a@far=10000 sys.clearing.far.USD=0
                """);
    }

    @Test
    void expiryWaitsForTheBank() {
        world.run("""
                create_order order=p payee=b amount=7 currency=USD  -> accepted
                pay_order order=p channel=card      -> pending
                wait PT1H                           -> ok
                bank succeeded                      -> accepted b=7 sys.channel.card.USD=-7
                create_order order=o payee=b amount=9 currency=USD  -> accepted
                pay_order order=o channel=card      -> pending
                wait PT1H                           -> ok o=paying
                bank failed                         -> declined o=cancelled b=7
                """);
    }

    @Test
    void aChargebackComesFromEscrowFirstAndLowersWhatCanBeRefunded() {
        world.run("""
                create_order order=o payee=b amount=10000 fee=300 currency=USD confirm_within=P1D -> accepted
                chargeback_order order=o amount=1       -> illegal_transition
                pay_order order=o channel=card          -> pending
                bank succeeded                          -> accepted o=paid
                chargeback_order order=o amount=4000    -> accepted o=paid b=0 sys.escrow.USD=6000
                refund_order order=o amount=6001        -> refund_exceeds_payment
                refund_order order=o                    -> pending sys.in-flight.USD=6000
                bank failed                             -> declined sys.escrow.USD=6000
                refund_order order=o                    -> pending
                bank succeeded                          -> accepted o=refunded sys.escrow.USD=0 b=0
                chargeback_order order=o amount=6001    -> refund_exceeds_payment sys.channel.card.USD=0
                chargeback_order order=o amount=6000    -> accepted b=-6000
                """);
    }

    @Test
    void aChargebackBringsAClosedPayeeBackFrozen() {
        world.run("""
                create_order order=o payee=b amount=50 currency=USD -> accepted
                pay_order order=o channel=card                      -> pending
                bank succeeded                                      -> accepted b=50
                transfer from=b to=a amount=50 currency=USD         -> accepted
                close_account account=b                             -> accepted
                chargeback_order order=o amount=50                  -> accepted b=-50 sys.channel.card.USD=0
                transfer from=a to=b amount=50 currency=USD         -> account_frozen
                unfreeze_account account=b                          -> accepted
                transfer from=a to=b amount=50 currency=USD         -> accepted b=0
                """);
    }

    @Test
    void whatABankContradictsGoesToSuspenseOnce() {
        world.run("""
                payout account=a channel=card amount=50 currency=USD destination=x -> pending a=9950
                settle_step step=STEP outcome=failed reason=phoned      -> accepted a=10000 sys.in-flight.USD=0
                settle_step step=STEP outcome=succeeded reason=again    -> illegal_transition
                bank succeeded      -> accepted a=10000 sys.suspense.USD=-50 sys.channel.card.USD=50
                bank succeeded      -> illegal_transition sys.suspense.USD=-50
                resolve_step step=STEP reason=billed                    -> accepted
                bank succeeded      -> illegal_transition sys.suspense.USD=-50
                payout account=a channel=card amount=5 currency=USD destination=x  -> pending
                settle_step step=STEP outcome=succeeded reason=seen     -> accepted sys.channel.card.USD=55
                bank succeeded      -> accepted sys.suspense.USD=-50
                """);
        assertThat(world.all(StateTable.STEPS)).isEmpty();
    }

    @Test
    void aSettledStepThatTheBankNeverAnswersCanBeResolvedAndStillContradicted() {
        world.run("""
                payout account=a channel=card amount=50 currency=USD destination=x -> pending
                resolve_step step=STEP reason=early                     -> illegal_transition
                settle_step step=STEP outcome=failed reason=phoned      -> accepted a=10000
                resolve_step step=STEP reason=forgotten                 -> accepted
                """);
        assertThat(world.all(StateTable.STEPS)).isEmpty();
        world.run("bank succeeded -> accepted a=10000 sys.suspense.USD=-50");
        assertThat(world.all(StateTable.STEPS)).extracting(Step::state).containsExactly(Step.State.DISPUTED);
    }

    @Test
    void aFinishThatWouldOverflowLeavesTheStepOpen() {
        world.run("""
                open_account account=well currency=USD allow_negative=true             -> accepted
                payout account=a channel=card amount=10000 currency=USD destination=x  -> pending
                transfer from=well to=a amount=9223372036854775807 currency=USD        -> accepted
                bank failed                                             -> overflow sys.in-flight.USD=10000
                settle_step step=STEP outcome=failed reason=phoned      -> overflow
                transfer from=a to=b amount=10000 currency=USD          -> accepted
                bank failed                                             -> declined a=9223372036854775807
                """);
    }

    @Test
    void rightsAreCheckedOnTheAccountThatPays() {
        world.run("create_order order=o payee=b amount=5 currency=USD payer=a@far -> accepted");
        world.caller = new Caller(Commands.ADMIN.origin(), false, List.of("b"));
        world.run("""
                pay_order order=o                                                      -> forbidden
                payout account=a channel=card amount=1 currency=USD destination=x      -> forbidden
                transfer from=b to=sys.channel.card.USD amount=1 currency=USD          -> forbidden
                pay_order order=o channel=card                                         -> pending
                settle_step step=STEP outcome=succeeded reason=please                  -> forbidden
                chargeback_order order=o amount=1                                      -> forbidden
                """);
        BankSteps.BankAnswered stranger =
                new BankSteps.BankAnswered(world.step.id(), "other", 5, "USD", Step.Outcome.SUCCEEDED, "");
        assertThat(Commands.outcome(world.decide(stranger.command("local")))).isEqualTo("unknown_step");
    }
}
