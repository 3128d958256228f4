package dev.twinbook.gateway.kafka;

import dev.twinbook.gateway.protection.BackPressure;
import dev.twinbook.ledger.rules.Caller;
import dev.twinbook.ledger.rules.Command;
import dev.twinbook.ledger.rules.OwnNames;
import dev.twinbook.ledger.writer.CommandSender;
import dev.twinbook.runtime.UnavailableException;
import dev.twinbook.runtime.time.MonotonicTime;
import dev.twinbook.schemas.reply.Reply;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Commands of one Set, on their way to its writer. */
record InFlightCommands(List<DecodedCommand> commands, CompletableFuture<List<Reply>> replies, MonotonicTime deadline) {
    // After this long a Set counts as waiting, and nothing else waits for it.
    private static final Duration TIMEOUT = Duration.ofSeconds(2);

    /** Sends as the intake's identity. */
    interface Sender {
        InFlightCommands send(List<DecodedCommand> commands);
    }

    /** It blocks for back-pressure first, so that the delay is not taken for a Set that does not answer. */
    static Sender as(Caller caller, OwnNames ownNames, BackPressure backPressure, CommandSender sender) {
        return taken -> {
            List<Command> commands =
                    ownNames.enforce(taken.stream().map(DecodedCommand::command).toList());
            backPressure.awaitTurn(commands);
            return new InFlightCommands(taken, sender.send(caller, commands), MonotonicTime.in(TIMEOUT));
        };
    }

    /** @return whether the replies are there */
    boolean awaitReplies() {
        try {
            replies.get(deadline.remaining().toNanos(), TimeUnit.NANOSECONDS);
            return true;
        } catch (TimeoutException e) {
            return false;
        } catch (ExecutionException e) {
            throw new CompletionException(e.getCause());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new UnavailableException("the node is stopping", e);
        }
    }
}
