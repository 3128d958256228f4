package dev.twinbook.gateway.health;

import static java.util.concurrent.CompletableFuture.allOf;
import static java.util.concurrent.CompletableFuture.anyOf;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.delayedExecutor;

import dev.twinbook.ledger.rules.Caller;
import dev.twinbook.ledger.rules.Names;
import dev.twinbook.ledger.rules.PlacementVote;
import dev.twinbook.ledger.writer.CommandSender;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * Decides an order's Set once for all nodes. Two Sets vote. If they agree, that is the answer. If they differ, or one
 * is silent, the control Set's vote is the answer. The control Set is only ever offered a vote that one of the two has
 * stored, so it can never contradict their agreement.
 */
record PlacementQuorum(CommandSender sender, Caller caller) {
    /**
     * @param voters the same two Sets for every call; or only the first of them, while there is no second
     * @param voterTimeout how long the slower voter may take after the faster one has answered
     * @return the Set of each key; a key is left out if too few have voted
     */
    CompletableFuture<Map<String, String>> settle(
            List<String> voters, List<PlacementVote> proposals, Duration voterTimeout) {
        List<CompletableFuture<Map<String, String>>> answers =
                voters.stream().map(voter -> ask(voter, proposals)).toList();
        Stream<CompletableFuture<?>> timeouts = answers.stream()
                .map(answer -> answer.thenCompose(votes -> votes.isEmpty()
                        ? new CompletableFuture<>()
                        : CompletableFuture.runAsync(
                                () -> {},
                                delayedExecutor(voterTimeout.toMillis(), TimeUnit.MILLISECONDS, Runnable::run))));
        CompletableFuture<?> all = allOf(answers.toArray(CompletableFuture<?>[]::new));
        return anyOf(Stream.concat(Stream.of(all), timeouts).toArray(CompletableFuture<?>[]::new))
                .thenComposeAsync(unused -> count(
                        proposals,
                        answers.stream().map(answer -> answer.getNow(Map.of())).toList()));
    }

    private CompletableFuture<Map<String, String>> count(
            List<PlacementVote> proposals, Collection<Map<String, String>> answers) {
        Map<String, String> settled = new HashMap<>();
        List<PlacementVote> open = new ArrayList<>();
        for (PlacementVote proposal : proposals) {
            List<String> votes = answers.stream()
                    .flatMap(answer -> Stream.ofNullable(answer.get(proposal.key())))
                    .toList();
            if (votes.size() == 2 && votes.get(0).equals(votes.get(1))) {
                settled.put(proposal.key(), votes.get(0));
            } else if (!votes.isEmpty()) {
                // A vote for another Set is older than this proposal. It must win if the other voter has lost events.
                open.add(votes.stream()
                        .filter(set -> !set.equals(proposal.proposedSet()))
                        .findFirst()
                        .map(proposal::proposing)
                        .orElse(proposal));
            }
        }
        return ask(Names.CONTROL_SET, open).thenApply(decided -> {
            settled.putAll(decided);
            return settled;
        });
    }

    private CompletableFuture<Map<String, String>> ask(String voter, List<PlacementVote> proposals) {
        if (proposals.isEmpty()) {
            return completedFuture(Map.of());
        }
        return sender.send(
                        caller,
                        proposals.stream().map(vote -> vote.command(voter)).toList())
                .thenApplyAsync(replies -> {
                    Map<String, String> votes = new HashMap<>();
                    for (int i = 0; i < replies.size(); i++) {
                        String set = proposals.get(i).votedSet(replies.get(i));
                        if (set != null) {
                            votes.put(proposals.get(i).key(), set);
                        }
                    }
                    return votes;
                });
    }
}
