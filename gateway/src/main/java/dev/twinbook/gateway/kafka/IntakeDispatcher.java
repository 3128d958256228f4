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
final class IntakeDispatcher {
    private record SetIntake(int partition, String set) {
        static SetIntake of(DecodedCommand taken) {
            return new SetIntake(taken.record().partition(), taken.command().set());
        }
    }

    private final InFlightCommands.Sender sender;
    private final RetryTopics retryTopics;
    private final ReplyProducer outbox;
    private final IntakeMetrics metrics;
    private final List<InFlightCommands> underWay = new ArrayList<>();
    private final Map<SetIntake, ParkedCommandSender> drains = new LinkedHashMap<>();

    IntakeDispatcher(
            InFlightCommands.Sender sender, RetryTopics retryTopics, ReplyProducer outbox, IntakeMetrics metrics) {
        this.sender = sender;
        this.retryTopics = retryTopics;
        this.outbox = outbox;
        this.metrics = metrics;
    }

    /** Earlier commands must be settled first: one sent behind another that is then told to retry could overtake it. */
    void send(List<DecodedCommand> commands) {
        Map<String, List<DecodedCommand>> bySet = new HashMap<>();
        List<DecodedCommand> behindParked = new ArrayList<>();
        for (DecodedCommand taken : commands) {
            if (!drains.isEmpty() && drains.containsKey(SetIntake.of(taken))) {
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
        for (InFlightCommands sending : underWay) {
            park(
                    sending.awaitReplies()
                            ? outbox.answer(
                                    sending.commands(), sending.replies().join())
                            : sending.commands());
        }
        underWay.clear();
    }

    private void park(List<DecodedCommand> commands) {
        metrics.parked.increment(commands.size());
        commands.stream().collect(Collectors.groupingBy(SetIntake::of)).forEach((intake, ofOneSet) -> {
            ParkedCommandSender drain = drains.get(intake);
            if (drain == null) {
                resume(intake.partition(), retryTopics.park(null, ofOneSet));
            } else {
                drain.park(ofOneSet);
            }
        });
    }

    void resume(int partition, ParkedCommands backlog) {
        drains.put(
                new SetIntake(partition, backlog.set()), new ParkedCommandSender(backlog, retryTopics, sender, outbox));
    }

    void retryParked() {
        drains.values().forEach(ParkedCommandSender::advance);
        drains.values().removeIf(ParkedCommandSender::isEmpty);
    }

    Stream<ParkedCommands> backlogsOf(int partition) {
        return drains.entrySet().stream()
                .filter(entry -> entry.getKey().partition() == partition)
                .map(entry -> entry.getValue().backlog());
    }

    List<String> waitingSets() {
        return drains.keySet().stream().map(SetIntake::set).distinct().sorted().toList();
    }

    boolean isBusy() {
        return !underWay.isEmpty();
    }

    void forget() {
        underWay.clear();
        drains.clear();
    }
}
