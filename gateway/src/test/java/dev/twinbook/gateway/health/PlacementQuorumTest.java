package dev.twinbook.gateway.health;

import static java.util.concurrent.CompletableFuture.supplyAsync;
import static org.assertj.core.api.Assertions.assertThat;

import dev.twinbook.ledger.rules.Caller;
import dev.twinbook.ledger.rules.Command;
import dev.twinbook.ledger.rules.Decision;
import dev.twinbook.ledger.rules.DecisionContext;
import dev.twinbook.ledger.rules.Fold;
import dev.twinbook.ledger.rules.PlacementVote;
import dev.twinbook.ledger.rules.Rules;
import dev.twinbook.ledger.rules.State;
import dev.twinbook.ledger.rules.StateTable;
import dev.twinbook.schemas.reply.Reason;
import dev.twinbook.schemas.reply.Reply;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The real rule in each voter, behind a network that loses requests and replies. */
@Tag("slow")
class PlacementQuorumTest {
    private static final Caller SYSTEM = Caller.system("here");

    private final Map<String, Votes> voters = new ConcurrentHashMap<>();

    @Test
    void nodesThatProposeDifferentSetsAtOnceNeverSettleOnTwo() {
        Random random = new Random(5);
        int unsettled = 0;
        for (int order = 0; order < 500; order++) {
            List<CompletableFuture<Map<String, String>>> tries = new ArrayList<>();
            for (int node = 0; node < 4; node++) {
                // One node has not yet heard of the second Set.
                List<String> known = node == 0 ? List.of("a") : List.of("a", "b");
                tries.add(settle(
                        known,
                        order,
                        "set-" + random.nextInt(3),
                        Map.of("a", random.nextInt(4), "b", random.nextInt(4), "sys", random.nextInt(4))));
            }
            List<String> answers = new ArrayList<>();
            tries.forEach(attempt -> answers.addAll(attempt.join().values()));
            unsettled += tries.size() - answers.size();

            Map<String, String> last =
                    settle(List.of("a", "b"), order, "late", Map.of()).join();
            assertThat(last).hasSize(1);
            assertThat(answers).allMatch(last::containsValue);
        }
        assertThat(unsettled).isBetween(100, 1_900);
    }

    @Test
    void aVoterThatHasLostItsVoteDoesNotMoveTheOrder() {
        for (String loser : List.of("a", "b")) {
            voters.clear();
            settle(List.of("a", "b"), 1, "first", Map.of()).join();
            voters.remove(loser);
            assertThat(settle(List.of("a", "b"), 1, "second", Map.of()).join()).containsValue("first");
        }
    }

    /** @param faults for each voter, 0 to lose the request and 1 to lose the reply */
    private CompletableFuture<Map<String, String>> settle(
            List<String> known, int order, String proposed, Map<String, Integer> faults) {
        PlacementQuorum quorum = new PlacementQuorum(
                (caller, commands) -> supplyAsync(() -> commands.stream()
                        .map(command -> deliver(command, faults.getOrDefault(command.set(), 2)))
                        .toList()),
                SYSTEM);
        Duration timeout = faults.isEmpty() ? Duration.ofMinutes(1) : Duration.ZERO;
        return quorum.settle(known, List.of(PlacementVote.of("shop", "o" + order, proposed)), timeout);
    }

    private Reply deliver(Command command, int fault) {
        Reply lost = Reply.retry(command.id(), command.set(), Reason.UNAVAILABLE, "lost");
        if (fault == 0) {
            return lost;
        }
        Reply reply = voters.computeIfAbsent(command.set(), set -> new Votes()).decide(command);
        return fault == 1 ? lost : reply;
    }

    private static final class Votes implements State {
        private final Map<String, Object> values = new HashMap<>();

        synchronized Reply decide(Command command) {
            Decision decision =
                    Rules.decide(this, SYSTEM, command, new DecisionContext(command.set(), 1, 1, Instant.EPOCH, 0));
            if (decision.event() != null) {
                Fold.apply(this, decision.event());
            }
            return decision.reply();
        }

        @Override
        public <T> T get(StateTable<T> table, String key) {
            return table.type().cast(values.get(table.letter() + key));
        }

        @Override
        public <T> List<T> scan(StateTable<T> table, String from, String to, int limit) {
            throw new UnsupportedOperationException("a vote scans nothing");
        }

        @Override
        public <T> void put(StateTable<T> table, String key, T value) {
            values.put(table.letter() + key, value);
        }

        @Override
        public void remove(StateTable<?> table, String key) {
            values.remove(table.letter() + key);
        }
    }
}
