package dev.twinbook.ledger.writer;

import dev.twinbook.ledger.rules.Command;
import dev.twinbook.schemas.reply.Reason;
import dev.twinbook.schemas.reply.Reply;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletionException;

/** The answers to commands that are not known to be done. */
public final class RetryReplies {
    private RetryReplies() {}

    public static List<Reply> of(List<Command> commands, Reason reason, String why) {
        return commands.stream()
                .map(command -> Reply.retry(command.id(), command.set(), reason, why))
                .toList();
    }

    /** What went wrong, without the wrapper that a future adds. */
    public static String explain(Throwable failure) {
        Throwable cause =
                failure instanceof CompletionException && failure.getCause() != null ? failure.getCause() : failure;
        return Objects.requireNonNullElse(cause.getMessage(), cause.toString());
    }
}
