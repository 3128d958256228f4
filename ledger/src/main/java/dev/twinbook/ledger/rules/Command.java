package dev.twinbook.ledger.rules;

import dev.twinbook.schemas.event.Digest;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A well-formed command, ready for its Set.
 *
 * @param digest a hash of its meaning; null when the state makes it safe to repeat, so the id need not be remembered
 */
public record Command(
        String id,
        String set,
        @Nullable Digest digest,
        @Nullable String reference,
        @Nullable Map<String, String> metadata,
        Action action) {

    /** One of the product's own commands, whose id is not remembered. */
    public static Command repeatable(String id, String set, Action action) {
        return new Command(id, set, null, null, null, action);
    }

    /** How many commands it counts as, in queues and limits: a batch counts as its members. */
    public int count() {
        return action instanceof CommandBatch batch ? batch.members().size() : 1;
    }

    public static int count(List<Command> commands) {
        int count = 0;
        for (Command command : commands) {
            count += command.count();
        }
        return count;
    }

    /** The size of the documents that it stores. */
    public long documentBytes() {
        if (action instanceof CommandBatch batch) {
            return batch.members().stream().mapToLong(Command::documentBytes).sum();
        }
        return action instanceof PutDocument put ? put.size() : 0;
    }
}
