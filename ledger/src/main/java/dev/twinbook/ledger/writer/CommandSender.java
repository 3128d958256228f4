package dev.twinbook.ledger.writer;

import dev.twinbook.ledger.rules.Caller;
import dev.twinbook.ledger.rules.Command;
import dev.twinbook.schemas.reply.Reply;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Takes commands to their Sets' writers. */
public interface CommandSender {
    /**
     * Commands of one Set are decided in order, each on its own, and after one {@code retry} the rest are too. The
     * future never fails, and may complete on a writer's thread: what follows it must be quick or move elsewhere.
     *
     * @return a reply for each command, in their order
     */
    CompletableFuture<List<Reply>> send(Caller caller, List<Command> commands);
}
