package dev.twinbook.saga;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.twinbook.ledger.rules.Caller;
import dev.twinbook.ledger.rules.Command;
import dev.twinbook.ledger.rules.LostSteps;
import dev.twinbook.ledger.rules.Names;
import dev.twinbook.ledger.rules.StateTable;
import dev.twinbook.ledger.writer.CommandSender;
import dev.twinbook.ledger.writer.FreshReader;
import dev.twinbook.schemas.event.Event;
import dev.twinbook.schemas.event.Step;
import dev.twinbook.schemas.reply.Reason;
import dev.twinbook.schemas.reply.Reply;
import dev.twinbook.schemas.reply.Status;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Puts back the parts of steps that an accepted loss set aside, by the rules of {@link LostSteps}. */
public final class StepRestorer {
    /** A set-aside event, with the command that restores it. */
    public record Lost(Event event, Command command) {
        /** @param settled as for {@link LostSteps#restore} */
        public static Lost of(Event event, Step.@Nullable Outcome settled) {
            return new Lost(event, LostSteps.restore(event, settled));
        }
    }

    /**
     * @param replies one for each event
     * @param finished false while the call must be repeated, because a Set has yet to answer. No bank is waited for
     */
    public record Result(List<Reply> replies, boolean finished) {}

    private final CommandSender sender;
    private final FreshReader reader;

    public StepRestorer(CommandSender sender, FreshReader reader) {
        this.sender = sender;
        this.reader = reader;
    }

    /** @param events of one Set, in the order of its old log */
    public CompletableFuture<Result> restore(Caller caller, List<Lost> events) {
        return sender.send(caller, events.stream().map(Lost::command).toList()).thenCompose(replies -> {
            List<CompletableFuture<Reply>> checked = new ArrayList<>();
            List<CompletableFuture<Boolean>> finished = new ArrayList<>();
            for (int i = 0; i < events.size(); i++) {
                Event lost = events.get(i).event();
                CompletableFuture<Reply> reply = unlessIdIsReused(lost, replies.get(i));
                checked.add(reply);
                finished.add(reply.thenCompose(known -> finish(caller, lost, known)));
            }
            return CompletableFuture.allOf(finished.toArray(CompletableFuture<?>[]::new))
                    .thenApply(done -> new Result(
                            checked.stream().map(CompletableFuture::join).toList(),
                            finished.stream().allMatch(CompletableFuture::join)));
        });
    }

    /**
     * A client may have opened another payment under the lost step's id, as when a refund of the rest is sent again and
     * the rest has changed. Its reply would make the lost payment look restored.
     */
    private CompletableFuture<Reply> unlessIdIsReused(Event event, Reply reply) {
        if (LostSteps.partOf(event) != LostSteps.Part.OPENING
                || !(reply.duplicate() || reply.reason() == Reason.ID_CONFLICT)) {
            return completedFuture(reply);
        }
        Step lost = event.steps().get(0);
        String why =
                "the step %s was for %d minor units of %s, but its id now belongs to another payment; ask %s which of them it made, and book the difference"
                        .formatted(lost.id(), lost.amount(), lost.currency(), lost.peer());
        return reader.read(event.set(), StateTable.STEPS, lost.id())
                .thenCompose(listed -> listed.isPresent()
                        ? completedFuture(listed)
                        : reader.read(event.set(), StateTable.PAST_STEPS, lost.id()))
                .thenApply(found ->
                        found.filter(now -> !LostSteps.isSamePayment(now, lost)).isPresent()
                                ? Reply.refused(event.command(), event.set(), Reason.ID_CONFLICT, why)
                                : reply)
                .exceptionally(unavailable ->
                        Reply.retry(event.command(), event.set(), Reason.UNAVAILABLE, "its step cannot be read"));
    }

    private CompletableFuture<Boolean> finish(Caller caller, Event lost, Reply reply) {
        if (LostSteps.partOf(lost) != LostSteps.Part.OPENING) {
            return completedFuture(reply.status() != Status.RETRY);
        }
        Step step = lost.steps().get(0);
        return switch (reply.status()) {
            case ACCEPTED -> completedFuture(true);
            case RETRY -> completedFuture(false);
            case PENDING -> completedFuture(step.kind().atBank());
            case REJECTED -> withdraw(caller, step);
        };
    }

    private CompletableFuture<Boolean> withdraw(Caller caller, Step step) {
        return sender.send(caller, List.of(LostSteps.withdraw(step))).thenCompose(replies -> {
            boolean decided = replies.get(0).status() != Status.RETRY;
            if (!decided || step.kind().atBank()) {
                return completedFuture(decided);
            }
            return reader.read(Names.setOf(step.account()), StateTable.STEPS, step.id())
                    .handle((listed, unavailable) -> unavailable == null
                            && listed.filter(now -> now.state().unanswered()).isEmpty());
        });
    }
}
