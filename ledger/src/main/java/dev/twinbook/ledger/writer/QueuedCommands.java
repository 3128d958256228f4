package dev.twinbook.ledger.writer;

import dev.twinbook.ledger.rules.Caller;
import dev.twinbook.ledger.rules.Command;
import dev.twinbook.schemas.reply.Reason;
import dev.twinbook.schemas.reply.Reply;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** One caller's commands for a Set. They may take several batches. */
final class QueuedCommands {
    final Caller caller;
    final List<Command> commands;
    final CompletableFuture<List<Reply>> answer = new CompletableFuture<>();

    private final List<Reply> replies;
    private int committed;

    QueuedCommands(Caller caller, List<Command> commands) {
        this.caller = caller;
        this.commands = commands;
        this.replies = new ArrayList<>(commands.size());
    }

    boolean isDecided() {
        return replies.size() == commands.size();
    }

    List<Command> undecided() {
        return commands.subList(replies.size(), commands.size());
    }

    Command next() {
        return commands.get(replies.size());
    }

    void decided(Reply reply) {
        replies.add(reply);
    }

    /** What was decided so far is durable. */
    void commit() {
        committed = replies.size();
        if (isDecided()) {
            answer.complete(replies);
        }
    }

    /** Answers {@code retry} for all that is not known to be durable. */
    void abandon(Reason reason, String why) {
        List<Reply> answers = new ArrayList<>(replies.subList(0, committed));
        for (Command command : commands.subList(committed, commands.size())) {
            answers.add(Reply.retry(command.id(), command.set(), reason, why));
        }
        answer.complete(answers);
    }
}
