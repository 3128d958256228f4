package dev.twinbook.gateway.kafka;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Gets commands to their Sets in each partition's order: directly, or behind what is parked for a Set that had to wait. */
final class Dispatcher {
    private record Lane(int partition, String set) {
        static Lane of(Taken taken) {
            return new Lane(taken.record().partition(), taken.command().set());
        }
    }

    private final Sending.Sender sender;
    private final RetryTopics retryTopics;
    private final Outbox outbox;
    private final IntakeMetrics metrics;
    private final List<Sending> underWay = new ArrayList<>();
    private final Map<Lane, Drain> drains = new LinkedHashMap<>();

    Dispatcher(Sending.Sender sender, RetryTopics retryTopics, Outbox outbox, IntakeMetrics metrics) {
        this.sender = sender;
        this.retryTopics = retryTopics;
        this.outbox = outbox;
        this.metrics = metrics;
    }

    /** Earlier commands must be settled first: one sent behind another that is then told to retry could overtake it. */
    void send(List<Taken> commands) {
        Map<String, List<Taken>> bySet = new HashMap<>();
        List<Taken> behindParked = new ArrayList<>();
        for (Taken taken : commands) {
            if (!drains.isEmpty() && drains.containsKey(Lane.of(taken))) {
                behindParked.add(taken);
            } else {
                bySet.computeIfAbsent(taken.command().set(), set -> new ArrayList<>())
                        .add(taken);
            }
        }
        bySet.values().forEach(ofOneSet -> underWay.add(sender.send(ofOneSet)));
        park(behindParked);
    }

    /** Afterwards each command that was sent has its reply in the outbox, or is parked. */
    void settle() {
        underWay.sort(Comparator.comparing(sending -> !sending.replies().isDone()));
        for (Sending sending : underWay) {
            park(
                    sending.awaitReplies()
                            ? outbox.answer(
                                    sending.commands(), sending.replies().join())
                            : sending.commands());
        }
        underWay.clear();
    }

    private void park(List<Taken> commands) {
        metrics.parked.increment(commands.size());
        commands.stream().collect(Collectors.groupingBy(Lane::of)).forEach((lane, ofOneLane) -> {
            Drain drain = drains.get(lane);
            if (drain == null) {
                resume(lane.partition(), retryTopics.park(null, ofOneLane));
            } else {
                drain.park(ofOneLane);
            }
        });
    }

    void resume(int partition, Backlog backlog) {
        drains.put(new Lane(partition, backlog.set()), new Drain(backlog, retryTopics, sender, outbox));
    }

    void retryParked() {
        drains.values().forEach(Drain::advance);
        drains.values().removeIf(Drain::isEmpty);
    }

    Stream<Backlog> backlogsOf(int partition) {
        return drains.entrySet().stream()
                .filter(entry -> entry.getKey().partition() == partition)
                .map(entry -> entry.getValue().backlog());
    }

    List<String> waitingSets() {
        return drains.keySet().stream().map(Lane::set).distinct().sorted().toList();
    }

    boolean isBusy() {
        return !underWay.isEmpty();
    }

    void forget() {
        underWay.clear();
        drains.clear();
    }
}
