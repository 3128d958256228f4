package dev.twinbook.ledger.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.twinbook.ledger.Commands;
import dev.twinbook.schemas.event.Account;
import dev.twinbook.schemas.event.Event;
import dev.twinbook.schemas.event.Order;
import dev.twinbook.schemas.event.OrderPart;
import dev.twinbook.schemas.event.OrderState;
import dev.twinbook.schemas.event.Step;
import dev.twinbook.schemas.reply.Reply;
import dev.twinbook.schemas.reply.Status;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Random commands over two Sets and a bank, whose messages arrive late, twice and out of order. */
class RandomStepsTest {
    private final TestSets world = new TestSets();
    private final List<Runnable> messages = new ArrayList<>();
    private final Map<String, Boolean> bankOutcomes = new HashMap<>();
    private final Map<String, Long> chargebacks = new HashMap<>();
    private final Set<String> returned = new HashSet<>();
    private boolean returning;
    private long paidOutByBank;
    private Random random;
    private String lastChargeback = "none";

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4, 5, 6, 7, 8})
    void moneyIsNeverMadeLostOrSentTwice(long seed) {
        random = new Random(seed);
        returning = true;
        play(0, 1_500);
        assertEveryStepEndsWhole();
        assertThat(returned).isNotEmpty();
        assertThat(world.events.stream()
                        .flatMap(event -> event.steps().stream())
                        .map(Step::kind)
                        .distinct())
                .hasSize(Step.Kind.values().length);
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12})
    void resubmittingWhatOneSetOrBothLostMakesEveryStepWhole(long seed) {
        random = new Random(seed);
        play(0, 600);
        int kept = world.events.size();
        play(600, 900);
        List<List<Event>> tails = new ArrayList<>();
        for (String set : pick("local", "far", "local far", "far local").split(" ", -1)) {
            tails.add(world.lose(set, kept));
        }
        messages.clear();
        askAboutListedSteps();
        play(900, 1_000);
        for (int run = 0; run < 2; run++) {
            tails.forEach(world::resubmit);
            askAboutListedSteps();
        }
        assertEveryStepEndsWhole();
    }

    private void askAboutListedSteps() {
        world.all(StateTable.STEPS).stream()
                .filter(step -> step.state().unanswered())
                .forEach(step -> messages.add(() -> ask(step)));
    }

    private void play(int from, int to) {
        for (int i = from; i < to; i++) {
            act(i / 25);
            if (!messages.isEmpty() && random.nextInt(3) == 0) {
                int which = random.nextInt(messages.size());
                (random.nextBoolean() ? messages.get(which) : messages.remove(which)).run();
            }
            assertThat(sum("sys.in-flight."))
                    .isEqualTo(world.all(StateTable.STEPS).stream()
                            .filter(step -> step.state() == Step.State.OPEN
                                    && step.kind().outgoing())
                            .mapToLong(Step::amount)
                            .sum());
            assertThat(sum("sys.escrow."))
                    .isEqualTo(world.all(StateTable.ORDERS).stream()
                            .mapToLong(Order::escrowBalance)
                            .sum());
        }
    }

    private void assertEveryStepEndsWhole() {
        while (!messages.isEmpty()) {
            messages.remove(random.nextInt(messages.size())).run();
        }

        assertThat(world.all(StateTable.STEPS)).allMatch(step -> step.state() == Step.State.DISPUTED);
        assertThat(world.all(StateTable.IDEMPOTENCY_RECORDS))
                .noneMatch(remembered -> remembered.status() == Status.PENDING);
        assertThat(List.of(sum(""), sum("sys.in-flight."), sum("sys.clearing.")))
                .containsOnly(0L);
        long chargedBack = world.events.stream()
                .filter(event -> event.status() == Status.ACCEPTED)
                .mapToLong(event -> chargebacks.getOrDefault(event.command(), 0L))
                .sum();
        assertThat(sum("sys.channel.")).isEqualTo(paidOutByBank + chargedBack);
        assertThat(sum("sys.escrow."))
                .isEqualTo(world.all(StateTable.ORDERS).stream()
                        .filter(order -> order.state() == OrderState.PAID)
                        .mapToLong(order -> Order.sum(order.allParts(), OrderPart::inEscrow))
                        .sum());
    }

    private void act(int age) {
        String here = pick("@local", "@far");
        String order = "order=o" + (age - random.nextInt(3)) + here;
        String anyone = pick("a", "b", "mint") + pick("@local", "@far");
        long amount = 1L + random.nextInt(200);
        String words = switch (random.nextInt(12)) {
            case 0 -> Commands.transfer("a" + here, pick("b", "nobody") + pick("@local", "@far"), amount);
            case 1 ->
                "create_order %s currency=USD%s parts=[{'part':'1','payee':'b%3$s','amount':250,'fees':[{'to':'a%3$s','amount':9}]},{'part':'2','payee':'a%3$s','amount':150}]"
                        .formatted(order, pick("", " confirm_within=PT1H"), here);
            case 2 ->
                "create_order %s payee=b%s amount=400 fee=7 currency=USD%s"
                        .formatted(order, here, pick("", " confirm_within=PT1H"));
            case 3 -> "pay_order " + order + " payer=" + anyone;
            case 4 ->
                "pay_order " + order
                        + pick(
                                " channel=card",
                                " sources=[{'account':'a" + here + "','up_to':" + amount + "},{'channel':'card'}]");
            case 5, 6 -> "refund_order order=o" + random.nextInt(age + 1) + here + pick("", " part=1 amount=" + amount);
            case 11 ->
                random.nextBoolean()
                        ? null
                        : "reverse_chargeback chargeback=" + lastChargeback + " set=" + here.substring(1);
            case 7 -> pick("confirm_order ", "cancel_order ", "chargeback_order part=1 amount=" + amount + " ") + order;
            case 8 -> "payout channel=card currency=USD destination=x account=" + anyone + " amount=" + amount;
            case 9 -> pick("freeze", "unfreeze", "unfreeze", "unfreeze") + "_account account=" + anyone;
            case 10 ->
                "settle_step reason=guess outcome=%s step=%s set=%s"
                        .formatted(
                                pick("succeeded", "failed"),
                                world.step == null ? "none" : world.step.id(),
                                here.substring(1));
            default -> null;
        };
        if (words == null) {
            world.run("wait PT3M -> ok");
            return;
        }
        Reply reply = world.send(words);
        if (words.startsWith("chargeback") && reply.status() == Status.ACCEPTED) {
            chargebacks.put(reply.id(), amount);
            lastChargeback = reply.id();
        }
        if (words.startsWith("reverse_chargeback") && reply.status() == Status.ACCEPTED) {
            chargebacks.put(reply.id(), -chargebacks.get(lastChargeback));
        }
        if (reply.status() == Status.PENDING) {
            Step step = world.step;
            messages.add(() -> ask(step));
        }
    }

    private void ask(Step step) {
        if (!step.kind().atBank()) {
            Reply stored = world.decide(BetweenSets.delivery(step));
            messages.add(() -> world.decide(BetweenSets.answer(step, stored)));
            return;
        }
        boolean succeeded = bankOutcomes.computeIfAbsent(step.id(), id -> {
            boolean succeeds = random.nextInt(4) > 0;
            paidOutByBank += !succeeds ? 0 : step.kind().outgoing() ? step.amount() : -step.amount();
            return succeeds;
        });
        messages.add(() -> world.bank(step, succeeded));
        if (returning && succeeded && step.kind().outgoing() && random.nextInt(4) == 0) {
            messages.add(() -> sendBack(step));
        }
    }

    /** The bank's callback and an operator's command both tell of the return, in either order. */
    private void sendBack(Step step) {
        String set = Names.setOf(step.account());
        Step paid = world.sets.get(set).get(StateTable.PAST_STEPS, step.id());
        if (paid != null && Returns.isPaidByBank(paid) && returned.add(step.id())) {
            paidOutByBank -= step.amount();
            messages.add(() -> world.bank(step, false));
            messages.add(() -> world.send("return_%1$s %1$s=%2$s set=%3$s"
                    .formatted(
                            step.kind() == Step.Kind.PAYOUT ? "payout" : "refund",
                            step.opening().command(),
                            set)));
        }
    }

    private long sum(String prefix) {
        return world.all(StateTable.ACCOUNTS).stream()
                .filter(account -> account.account().startsWith(prefix))
                .mapToLong(Account::balance)
                .sum();
    }

    private String pick(String... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
