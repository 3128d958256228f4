package dev.twinbook.saga;

import dev.twinbook.ledger.rules.BetweenSets;
import dev.twinbook.ledger.rules.Caller;
import dev.twinbook.ledger.rules.Command;
import dev.twinbook.ledger.writer.CommandSender;
import dev.twinbook.runtime.time.ExponentialBackoff;
import dev.twinbook.runtime.time.MonotonicTime;
import dev.twinbook.schemas.event.Step;
import dev.twinbook.schemas.reply.Reason;
import dev.twinbook.schemas.reply.Reply;
import dev.twinbook.schemas.reply.Status;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Another Set, as a peer. Only an answer that its log holds counts, so a time-out never brings money back. */
final class OtherSet implements StepPeer {
    private static final CallLimits PACE =
            new CallLimits(2_000, 8, 50_000, new ExponentialBackoff(Duration.ofMillis(20), Duration.ofSeconds(1)));
    private static final Duration REST_AFTER_RETRY = Duration.ofMillis(200);

    private final String set;
    private final CommandSender sender;
    private final Caller system;
    private final StepGates gates;
    private volatile MonotonicTime restUntil = MonotonicTime.now();

    OtherSet(String set, CommandSender sender, Caller system, StepGates gates) {
        this.set = set;
        this.sender = sender;
        this.system = system;
        this.gates = gates;
    }

    @Override
    public CallLimits pace() {
        return PACE;
    }

    @Override
    public boolean isReachable() {
        return restUntil.hasPassed();
    }

    @Override
    public CompletableFuture<List<Command>> ask(List<Step> steps, int tries) {
        return sender.send(system, steps.stream().map(BetweenSets::delivery).toList())
                .thenApply(replies -> bookings(steps, replies));
    }

    private List<Command> bookings(List<Step> steps, List<Reply> replies) {
        long safeSeq = gates.safeSeq().applyAsLong(set);
        List<Command> bookings = new ArrayList<>(steps.size());
        for (int i = 0; i < steps.size(); i++) {
            Reply reply = replies.get(i);
            if (reply.status() == Status.RETRY) {
                restUntil = MonotonicTime.in(REST_AFTER_RETRY);
            } else if (reply.seq() != null ? reply.seq() <= safeSeq : reply.reason() == Reason.ID_CONFLICT) {
                // After an accepted loss, a command's id can be used again for another payment. The peer never books
                // that other payment.
                bookings.add(BetweenSets.answer(steps.get(i), reply));
            }
        }
        return bookings;
    }
}
