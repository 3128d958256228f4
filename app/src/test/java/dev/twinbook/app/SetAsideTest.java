package dev.twinbook.app;

import static dev.twinbook.app.Twinbook.balance;
import static dev.twinbook.app.Twinbook.onSandbox;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.twinbook.app.client.HttpCalls;
import dev.twinbook.ledger.log.Batch;
import dev.twinbook.ledger.log.Hash;
import dev.twinbook.ledger.log.Position;
import dev.twinbook.ledger.log.PostgresLog;
import dev.twinbook.ledger.rules.Action;
import dev.twinbook.ledger.rules.BankSteps;
import dev.twinbook.ledger.rules.BetweenSets;
import dev.twinbook.ledger.rules.Caller;
import dev.twinbook.ledger.rules.Command;
import dev.twinbook.ledger.rules.DecisionContext;
import dev.twinbook.ledger.rules.Leg;
import dev.twinbook.ledger.rules.Names;
import dev.twinbook.ledger.rules.Rules;
import dev.twinbook.ledger.rules.StateTable;
import dev.twinbook.ledger.rules.StateView;
import dev.twinbook.runtime.database.Database;
import dev.twinbook.schemas.avro.Schemas;
import dev.twinbook.schemas.event.Account;
import dev.twinbook.schemas.event.Digest;
import dev.twinbook.schemas.event.Event;
import dev.twinbook.schemas.event.Step;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Events that the shared sandbox never had stand for the tails that its two Sets lost. */
@Tag("slow")
class SetAsideTest {
    private static final String PAYER = "lost.payer@local";
    private static final String PAYEE = "lost.payee@local-2";

    private final List<Event> lost = new ArrayList<>();
    private Step step;

    /** Every account exists and may be overdrawn, and the latest step is listed. */
    private final StateView oldState = new StateView() {
        @Override
        public <T> T get(StateTable<T> table, String key) {
            Account account = new Account(key, "USD", 0, 0, Account.Status.OPEN, 1, true, null, 0, 0, 0, 0L);
            if (table == StateTable.ACCOUNTS && !Names.isOwn(key)) {
                return table.type().cast(account);
            }
            return table == StateTable.STEPS ? table.type().cast(step) : null;
        }

        @Override
        public <T> List<T> scan(StateTable<T> table, String from, String to, int limit) {
            return List.of();
        }
    };

    @Test
    void resubmittingTwiceRestoresBothSidesOnceAndSendsNoSettledPayout() {
        Twinbook.submit(Twinbook.open(PAYER.replace("@local", ""), true), Twinbook.open(PAYEE, false))
                .succeeded();
        decide("lost.transfer", new BetweenSets.SendTransfer(new Leg(PAYER, PAYEE, 300, "USD")));
        decide(BetweenSets.delivery(step));
        decide("lost.payout", new BankSteps.Payout(PAYER, "sandbox", 7, "USD", "DE89", null, false));
        decide("lost.settle", new BankSteps.SettleStep(step.id(), Step.Outcome.FAILED, "no record"));
        decide(BankSteps.sequel(lost.get(lost.size() - 1)));
        decide("lost.resolve", new BankSteps.ResolveStep(step.id(), "the bank will never answer"));
        long payouts = payoutsAtTheBank();

        try (Database database = Runbook.database(Twinbook.up(), "local")) {
            lost.forEach(event -> setAside(database, event));
            try {
                for (int run = 0; run < 2; run++) {
                    onSandbox("set-aside", "--set=local-2", "--resubmit").succeeded();
                    assertThat(balance(PAYEE)).isEqualTo(300);
                    assertThat(onSandbox("set-aside", "--set=local", "--resubmit")
                                    .succeeded()
                                    .each("id"))
                            .containsExactly("lost.transfer", "lost.payout", "lost.settle", "lost.resolve");
                    assertThat(List.of(balance(PAYER), balance(PAYEE))).containsExactly(-300L, 300L);
                }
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

    private void decide(String id, Action action) {
        decide(new Command(id, "local", Digest.OF_ID, null, null, action));
    }

    private void decide(Command command) {
        DecisionContext context = new DecisionContext(command.set(), 1, lost.size() + 1L, Instant.EPOCH, 0);
        Event event =
                Rules.decide(oldState, Caller.system("local"), command, context).event();
        event.steps().forEach(changed -> step = changed);
        lost.add(event);
    }

    private static void setAside(Database database, Event event) {
        Position after = new Position(event.seq() - 1, Hash.NONE);
        Batch batch = Batch.seal(event.set(), 1, 1, event.time(), after, List.of(Schemas.EVENTS.encode(event)));
        database.update(
                "insert into ledger.set_aside (" + PostgresLog.COLUMNS + ") values (?, ?, 1, ?, ?, 1, ?, ?, ?, ?)",
                batch.set(),
                batch.format(),
                batch.firstSeq(),
                batch.lastSeq(),
                batch.time().atOffset(ZoneOffset.UTC),
                Hash.NONE.bytes(),
                batch.hash().bytes(),
                batch.payload());
    }

    private static long payoutsAtTheBank() {
        var calls = new HttpCalls(List.of(Twinbook.up().bank()), Twinbook.up().token())
                .get("/calls")
                .orFail();
        return calls.path("a/payout").asLong() + calls.path("b/payout").asLong();
    }
}
