package dev.twinbook.ledger.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.twinbook.ledger.Commands;
import dev.twinbook.schemas.event.Event;
import dev.twinbook.schemas.event.EventType;
import java.util.List;
import org.junit.jupiter.api.Test;

class ReturnRulesTest {
    private final TestSets world = new TestSets();

    private void payOut() {
        world.decide(
                Commands.of("P", "payout account=a channel=card amount=500 currency=USD destination=x reference=R"));
    }

    @Test
    void theCommandReturnsOnceAndTheBankThenChangesNothing() {
        payOut();
        world.run("""
                return_payout payout=P          -> illegal_transition
                bank succeeded                  -> accepted a=9500 sys.channel.card.USD=500
                return_payout payout=c4         -> unknown_transfer
                return_payout payout=P fee=30   -> accepted a=9970 sys.channel.card.USD=30
                return_payout payout=P          -> already_reversed
                bank failed                     -> illegal_transition
                bank succeeded                  -> illegal_transition a=9970 sys.suspense.USD=0
                """);
        assertThat(world.all(StateTable.STEPS)).isEmpty();
    }

    @Test
    void aLateFailureIsTheReturnEvenToAClosedAccount() {
        payOut();
        world.run("""
                settle_step step=STEP outcome=succeeded reason=seen -> accepted
                bank succeeded                                      -> accepted
                transfer from=a to=b amount=9500 currency=USD       -> accepted
                close_account account=a                             -> accepted
                bank failed                     -> accepted a=500 sys.channel.card.USD=0 sys.suspense.USD=0
                """);
        assertThat(world.events.get(world.events.size() - 1))
                .extracting(Event::type, Event::reverses, Event::reference)
                .containsExactly(EventType.PAYOUT_RETURNED, "P", "R");
        world.run("""
                return_payout payout=P                              -> already_reversed a=500
                transfer from=a to=b amount=1 currency=USD          -> account_frozen
                """);
    }

    @Test
    void aBankThatContradictsOnlyAnOperatorStillCausesADispute() {
        payOut();
        world.run("""
                settle_step step=STEP outcome=succeeded reason=seen -> accepted
                resolve_step step=STEP reason=silent                -> accepted
                bank failed                     -> accepted a=9500 sys.suspense.USD=500
                return_payout payout=P          -> already_reversed sys.channel.card.USD=0
                """);
    }

    @Test
    void aLostReturnIsBookedAgainOnce() {
        for (String how : List.of("bank failed", "return_payout payout=P")) {
            TestSets sets = new TestSets();
            int kept = sets.events.size();
            sets.decide(Commands.of("P", "payout account=a channel=card amount=500 currency=USD destination=x"));
            sets.run("bank succeeded -> accepted\n" + how + " -> accepted");
            List<Event> lost = sets.lose("local", kept);
            sets.resubmit(lost);
            sets.resubmit(lost);
            sets.run("return_payout payout=P -> already_reversed a=10000 sys.channel.card.USD=0 sys.suspense.USD=0");
        }
    }
}
