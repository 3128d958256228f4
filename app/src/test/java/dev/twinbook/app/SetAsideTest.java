package dev.twinbook.app;

import static dev.twinbook.app.Twinbook.balance;
import static dev.twinbook.app.Twinbook.onSandbox;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.twinbook.app.client.HttpCalls;
import dev.twinbook.ledger.rules.BankSteps;
import dev.twinbook.ledger.rules.BetweenSets;
import dev.twinbook.ledger.rules.Leg;
import dev.twinbook.runtime.database.Database;
import dev.twinbook.schemas.event.Step;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class SetAsideTest {
    private static final String PAYER = "lost.payer@local";
    private static final String PAYEE = "lost.payee@local-2";

    @Test
    void resubmittingTwiceRestoresBothSidesOnceAndSendsNoSettledPayout() {
        Twinbook.submit(Twinbook.open(PAYER.replace("@local", ""), true), Twinbook.open(PAYEE, false))
                .succeeded();
        LostEvents lost = new LostEvents();
        lost.decide("lost.transfer", new BetweenSets.SendTransfer(new Leg(PAYER, PAYEE, 300, "USD")));
        lost.decide(BetweenSets.delivery(lost.step()));
        lost.decide("lost.payout", new BankSteps.Payout(PAYER, "sandbox", 7, "USD", "DE89", null, false));
        lost.decide("lost.settle", new BankSteps.SettleStep(lost.step().id(), Step.Outcome.FAILED, "no record"));
        lost.decide(BankSteps.sequel(lost.last()));
        lost.decide("lost.resolve", new BankSteps.ResolveStep(lost.step().id(), "the bank will never answer"));
        Twinbook.awaitNoStep();
        long payouts = payoutsAtTheBank();

        try (Database database = Runbook.database(Twinbook.up(), "local")) {
            lost.setAside(database);
            try {
                assertThat(onSandbox("status").out()).contains("An accepted loss took 5 events out of the Set local.");
                for (int run = 0; run < 2; run++) {
                    onSandbox("set-aside", "--set=local-2", "--resubmit").succeeded();
                    assertThat(balance(PAYEE)).isEqualTo(300);
                    assertThat(onSandbox("set-aside", "--set=local", "--resubmit")
                                    .succeeded()
                                    .each("id"))
                            .containsExactly("lost.transfer", "lost.payout", "lost.settle", "lost.resolve");
                    assertThat(List.of(balance(PAYER), balance(PAYEE))).containsExactly(-300L, 300L);
                }
                assertThat(onSandbox("status").out()).doesNotContain("An accepted loss");
            } finally {
                database.update("delete from ledger.set_aside");
            }
        }
        assertThat(payoutsAtTheBank()).isEqualTo(payouts);
        assertThat(onSandbox("steps").out()).doesNotContain("lost.");
    }

    @Test
    void whatIsNoStepsEventIsRefused() {
        for (String body : List.of("{}", "[", "{'events':[null]}", "{'events':[{}]}", "{'events':[{'avro':'AAAA'}]}")) {
            assertThat(Twinbook.api()
                            .post("/v1/steps/restore", body.replace('\'', '"').getBytes(UTF_8))
                            .status())
                    .as(body)
                    .isEqualTo(400);
        }
    }

    private static long payoutsAtTheBank() {
        var calls = new HttpCalls(List.of(Twinbook.up().bank()), Twinbook.up().token())
                .get("/calls")
                .orFail();
        return calls.path("a/payout").asLong() + calls.path("b/payout").asLong();
    }
}
