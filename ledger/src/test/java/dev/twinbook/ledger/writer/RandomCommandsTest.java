package dev.twinbook.ledger.writer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.twinbook.ledger.Commands;
import dev.twinbook.ledger.rules.Command;
import dev.twinbook.ledger.rules.StateTable;
import dev.twinbook.runtime.UnavailableException;
import dev.twinbook.schemas.EnumNames;
import dev.twinbook.schemas.event.Account;
import dev.twinbook.schemas.event.Event;
import dev.twinbook.schemas.event.EventType;
import dev.twinbook.schemas.event.Order;
import dev.twinbook.schemas.reply.Reply;
import dev.twinbook.schemas.reply.Status;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Seeded random commands, with restarts, lost state and broken commits, must give what {@link NaiveLedger} gives. */
@Tag("slow")
class RandomCommandsTest {
    private record Step(Command command, boolean accepted) {}

    private static final List<String> ACCOUNTS = List.of("bank", "a", "b", "c");

    private final NaiveLedger model = new NaiveLedger();
    private final List<Step> history = new ArrayList<>();
    private Random random;

    /** Whether the next commit fails, after which its commands are sent again. */
    private volatile boolean failing;

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void theWriterAgreesWithTheModel(long seed, @TempDir Path folder) {
        random = new Random(seed);
        try (Rig rig = new Rig(folder)) {
            ACCOUNTS.forEach(name -> rig.accept(
                    "open_account currency=USD account=" + name + (name.equals("bank") ? " allow_negative=true" : "")));
            for (int round = 0; round < 100; round++) {
                disturb(rig, round);
                List<Step> steps = Stream.generate(this::step)
                        .limit(1 + random.nextInt(30))
                        .toList();
                List<Command> commands = steps.stream().map(Step::command).toList();
                List<Reply> foretold = rig.send(Commands.ADMIN.inDryRun(), commands);
                boolean commitFails = failing;
                List<Reply> replies = rig.send(commands);
                if (!commitFails) {
                    assertThat(replies)
                            .isEqualTo(foretold.stream()
                                    .map(reply -> reply.withEffects(null))
                                    .toList());
                }
                for (int i = 0; i < steps.size(); i++) {
                    assertThat(replies.get(i).status())
                            .as("%s gave %s", steps.get(i), replies.get(i))
                            .isEqualTo(steps.get(i).accepted() ? Status.ACCEPTED : Status.REJECTED);
                }
                compare(rig);
            }
            assertThat(rig.events())
                    .extracting(Event::type)
                    .contains(
                            EventType.BATCH_ACCEPTED,
                            EventType.HOLD_UPDATED,
                            EventType.HOLD_EXPIRED,
                            EventType.ORDER_EXPIRED,
                            EventType.ORDER_REFUNDED,
                            EventType.TRANSFER_REVERSED);
        }
    }

    private void disturb(Rig rig, int round) {
        int seconds = random.nextInt(3);
        model.pass(seconds);
        rig.now = rig.now.plusSeconds(seconds);
        int fault = random.nextInt(50);
        if (fault < 3) {
            rig.restart(fault == 0 ? "new-" + round : "node");
        } else if (fault < 5) {
            failing = true;
            rig.commits = append -> {
                rig.commits = Runnable::run;
                failing = false;
                if (fault == 3) {
                    append.run();
                }
                throw new UnavailableException("the connection broke");
            };
        }
    }

    private void compare(Rig rig) {
        for (String name : List.of("bank", "a", "b", "c", NaiveLedger.ESCROW, NaiveLedger.FEES)) {
            Account account = rig.read(StateTable.ACCOUNTS, name);
            assertThat(account == null ? 0 : account.balance()).as(name).isEqualTo(model.balance(name));
            assertThat(account == null ? 0 : account.held()).as(name).isEqualTo(model.held(name));
        }
        Map<String, String> states =
                rig.writer.query(state -> state.scan(StateTable.ORDERS, "o", "p", Integer.MAX_VALUE)).join().stream()
                        .collect(Collectors.toMap(
                                Order::order, order -> EnumNames.of(order.state()) + order.refunded()));
        assertThat(states).hasSameSizeAs(model.sales);
        model.sales.forEach(
                (name, sale) -> assertThat(states).containsEntry(name + "@local", sale.state + sale.refunded));
    }

    private Step step() {
        Step step =
                !history.isEmpty() && random.nextInt(10) == 0 ? history.get(random.nextInt(history.size())) : newStep();
        history.add(step);
        return step;
    }

    private Step newStep() {
        String id = "c" + history.size();
        String[] leg = leg();
        long amount = Long.parseLong(leg[2]);
        long small = 1L + random.nextInt(40);
        int seconds = random.nextInt(6);
        int recent = history.size() / 25 + random.nextInt(3);
        String hold = "h" + recent;
        String order = "o" + recent;
        String earlier = "c" + (history.size() - random.nextInt(20)) + (random.nextInt(4) == 0 ? "/0" : "");
        return switch (random.nextInt(19)) {
            case 0, 1, 2 -> {
                List<String[]> legs =
                        Stream.generate(this::leg).limit(1 + random.nextInt(3)).toList();
                String[] words = legs.stream()
                        .map(it -> it[0] + ">" + it[1] + ":" + it[2])
                        .toArray(String[]::new);
                yield step(id, Commands.legs(words), model.transfer(id, legs));
            }
            case 3 -> step(id, "reverse transfer=" + earlier, model.reverse(earlier));
            case 4 ->
                step(
                        id,
                        "hold hold=%s from=%s to=%s amount=%d currency=USD expires_in=PT%dS"
                                .formatted(hold, leg[0], leg[1], amount, seconds + 1),
                        model.hold(hold, leg[0], leg[1], amount, seconds + 1));
            case 5 ->
                seconds == 0
                        ? step(id, "release_hold hold=" + hold, model.capture(hold, 0))
                        : step(id, "capture_hold hold=" + hold + " amount=" + small, model.capture(hold, small));
            case 6, 7 ->
                step(
                        id,
                        "create_order order=%s payee=%s amount=%d fee=%d currency=USD pay_within=PT3S%s"
                                .formatted(
                                        order,
                                        leg[1],
                                        amount,
                                        small % amount,
                                        seconds < 2 ? "" : " confirm_within=PT" + seconds + "S"),
                        model.create(order, leg[1], amount, small % amount, 3, seconds < 2 ? 0 : seconds));
            case 8, 9 -> step(id, "pay_order order=" + order + " payer=" + leg[0], model.pay(order, leg[0]));
            case 10 ->
                seconds < 2
                        ? step(id, "cancel_order order=" + order, model.cancel(order))
                        : step(id, "confirm_order order=" + order, model.confirm(order));
            case 11, 12 ->
                seconds == 0
                        ? step(id, "refund_order order=" + order, model.refund(order, 0))
                        : step(id, "refund_order order=" + order + " amount=" + small, model.refund(order, small));
            case 14 -> {
                List<String[]> legs =
                        Stream.generate(this::leg).limit(1 + random.nextInt(3)).toList();
                String[] members = legs.stream()
                        .map(it -> Commands.transfer(it[0], it[1], Long.parseLong(it[2])))
                        .toArray(String[]::new);
                yield step(id, Commands.batch(members), model.batch(id, legs));
            }
            case 15 ->
                step(
                        id,
                        "transfer from=%s to=%s up_to=%d currency=USD".formatted(leg[0], leg[1], amount),
                        model.transferUpTo(id, leg[0], leg[1], amount));
            case 16 ->
                step(id, "capture_hold final=false hold=" + hold + " amount=" + small, model.capturePart(hold, small));
            case 17 ->
                step(
                        id,
                        "update_hold hold=%s amount=%d expires_in=PT%dS".formatted(hold, amount, seconds + 1),
                        model.updateHold(hold, amount, seconds + 1));
            case 18 -> {
                model.credit.put(leg[0], small - 1);
                yield step(id, "set_limits account=" + leg[0] + " credit_limit=" + (small - 1), true);
            }
            default ->
                step(
                        id,
                        (seconds == 0 ? "" : "un") + "freeze_account account=" + leg[0],
                        model.freeze(leg[0], seconds == 0));
        };
    }

    private String[] leg() {
        int from = random.nextInt(4);
        return new String[] {
            ACCOUNTS.get(from), ACCOUNTS.get((from + 1 + random.nextInt(3)) % 4), "" + (1 + random.nextInt(100))
        };
    }

    private static Step step(String id, String words, boolean accepted) {
        return new Step(Commands.of(id, words), accepted);
    }
}
