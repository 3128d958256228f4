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
            List<CompletableFuture<Boolean>> each = new ArrayList<>();
            for (int i = 0; i < events.size(); i++) {
                each.add(finish(caller, events.get(i).event(), replies.get(i)));
            }
            return CompletableFuture.allOf(each.toArray(CompletableFuture<?>[]::new))
                    .thenApply(done -> new Result(replies, each.stream().allMatch(CompletableFuture::join)));
        });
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
