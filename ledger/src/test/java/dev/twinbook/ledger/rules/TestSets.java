package dev.twinbook.ledger.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.twinbook.ledger.Commands;
import dev.twinbook.ledger.MemoryState;
import dev.twinbook.schemas.avro.Schemas;
import dev.twinbook.schemas.event.Account;
import dev.twinbook.schemas.event.Event;
import dev.twinbook.schemas.event.Order;
import dev.twinbook.schemas.event.Step;
import dev.twinbook.schemas.reply.Reply;
import dev.twinbook.schemas.reply.Status;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The Sets local and far under the rules alone. Each has a mint, and a with 10000, and b; the test plays the sagas. */
final class TestSets {
    final Map<String, MemoryState> sets = new HashMap<>(Map.of("local", new MemoryState(), "far", new MemoryState()));
    final List<Event> events = new ArrayList<>();
    Caller caller = Commands.ADMIN;
    Step step;
    private final Map<String, Command> sent = new HashMap<>();
    private Instant now = Instant.parse("2026-03-01T12:00:00Z");
    private int ids;

    TestSets() {
        for (String set : List.of("@local", "@far")) {
            run("open_account currency=USD allow_negative=true account=mint" + set + " -> accepted");
            run("open_account currency=USD account=a" + set + " -> accepted");
            run("open_account currency=USD account=b" + set + " -> accepted");
            run(Commands.transfer("mint" + set, "a" + set, 10_000) + " -> accepted");
        }
    }

    /**
     * Each line is a command, or {@code peer}, {@code bank OUTCOME} or {@code wait DURATION} about the latest step; then
     * an arrow, the outcome, and any balances and states of the order o.
     */
    void run(String table) {
        for (String line : table.lines().toList()) {
            String[] sides = line.split(" +-> ", -1);
            String[] expected = sides[1].split(" +", -1);
            assertThat(act(sides[0])).as(line).isEqualTo(expected[0]);
            for (int i = 1; i < expected.length; i++) {
                String[] pair = expected[i].split("=", -1);
                Object actual = pair[0].equals("o") ? order().state() : balance(pair[0]);
                assertThat(actual.toString()).as("%s: %s", line, pair[0]).isEqualToIgnoringCase(pair[1]);
            }
        }
    }

    private String act(String words) {
        String[] parts = words.split(" ", -1);
        return switch (parts[0]) {
            case "peer" -> Commands.outcome(decide(BetweenSets.answer(step, decide(BetweenSets.delivery(step)))));
            case "bank" -> Commands.outcome(bank(step, parts[1].equals("succeeded")));
            case "wait" -> {
                now = now.plus(Duration.parse(parts[1]));
                passDeadlines();
                yield "ok";
            }
            default -> Commands.outcome(send(words.replace("STEP", step == null ? "" : step.id())));
        };
    }

    Reply send(String words) {
        Command command = Commands.of("c" + ++ids, words);
        sent.put(command.id(), command);
        return decide(command);
    }

    /** Takes a Set's events out of the books, from a place in {@link #events} on. */
    List<Event> lose(String set, int from) {
        List<Event> tail = events.subList(from, events.size());
        List<Event> lost =
                tail.stream().filter(event -> event.set().equals(set)).toList();
        tail.removeIf(event -> event.set().equals(set));
        MemoryState state = new MemoryState();
        events.stream().filter(event -> event.set().equals(set)).forEach(event -> Fold.apply(state, event));
        sets.put(set, state);
        return lost;
    }

    /** Sends lost events again. It waits for no other Set. */
    void resubmit(List<Event> lost) {
        for (Event event : lost) {
            LostSteps.Part part = LostSteps.partOf(event);
            if (part != null) {
                Reply reply = decide(LostSteps.restore(event, null));
                if (part == LostSteps.Part.OPENING && reply.status() == Status.REJECTED) {
                    decide(LostSteps.withdraw(event.steps().get(0)));
                }
            } else if (event.status() == Status.ACCEPTED && sent.containsKey(event.command())) {
                decide(sent.get(event.command()));
            }
        }
    }

    Reply bank(Step asked, boolean succeeded) {
        Step.Outcome outcome = succeeded ? Step.Outcome.SUCCEEDED : Step.Outcome.FAILED;
        return decide(new BankSteps.BankAnswered(asked.id(), "card", asked.amount(), "USD", outcome, "no")
                .command(Names.setOf(asked.account())));
    }

    Reply decide(Command command) {
        MemoryState state = sets.get(command.set());
        Decision decision =
                Rules.decide(state, caller, command, new DecisionContext(command.set(), 1, events.size() + 1, now, 0));
        if (decision.event() != null) {
            Event stored = Schemas.EVENTS.decode(Schemas.EVENTS.encode(decision.event()));
            Fold.apply(state, stored);
            events.add(stored);
            stored.steps().forEach(changed -> step = changed);
            if (BankSteps.sequel(stored) != null) {
                decide(BankSteps.sequel(stored));
            }
            passDeadlines();
        }
        return decision.reply();
    }

    private void passDeadlines() {
        sets.values()
                .forEach(state -> state.scan(StateTable.DEADLINES, "", Deadline.keyAt(now.plusMillis(1)), 1)
                        .forEach(deadline -> decide(deadline.command())));
    }

    <T> List<T> all(StateTable<T> table) {
        return List.of("local", "far").stream()
                .flatMap(set -> sets.get(set).all(table).stream())
                .toList();
    }

    Order order() {
        return sets.get("local").get(StateTable.ORDERS, "o@local");
    }

    long balance(String name) {
        String full = name.contains("@") ? name : name + "@local";
        Account account = sets.get(Names.setOf(full)).get(StateTable.ACCOUNTS, full);
        return account == null ? 0 : account.balance();
    }
}
