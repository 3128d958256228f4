package dev.twinbook.schemas.reply;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The answer to a command. {@code Reply.avsc} documents the fields. */
public record Reply(
        @Nullable String id,
        Status status,
        @Nullable String set,
        @Nullable Long seq,
        @Nullable Reason reason,
        @Nullable String message,
        boolean duplicate,
        @Nullable Long generation,
        @Nullable Long amount,
        @Nullable Integer index,
        @Nullable List<Effect> effects) {

    /** The reply to a command that is no dry run. */
    public Reply(
            @Nullable String id,
            Status status,
            @Nullable String set,
            @Nullable Long seq,
            @Nullable Reason reason,
            @Nullable String message,
            boolean duplicate,
            @Nullable Long generation,
            @Nullable Long amount,
            @Nullable Integer index) {
        this(id, status, set, seq, reason, message, duplicate, generation, amount, index, null);
    }

    /** A reply without a generation, an amount or an index. */
    public Reply(
            @Nullable String id,
            Status status,
            @Nullable String set,
            @Nullable Long seq,
            @Nullable Reason reason,
            @Nullable String message,
            boolean duplicate) {
        this(id, status, set, seq, reason, message, duplicate, null, null, null);
    }

    /** A rejection that the log does not hold, so the id stays free. */
    public static Reply refused(@Nullable String id, @Nullable String set, Reason reason, String message) {
        return new Reply(id, Status.REJECTED, set, null, reason, message, false);
    }

    /** The same rejection, as caused by that member of a batch. */
    public Reply atIndex(@Nullable Integer member) {
        return new Reply(id, status, set, seq, reason, message, duplicate, generation, amount, member);
    }

    public Reply withEffects(@Nullable List<Effect> foretold) {
        return new Reply(id, status, set, seq, reason, message, duplicate, generation, amount, index, foretold);
    }

    public static Reply retry(String id, String set, Reason reason, String message) {
        return new Reply(id, Status.RETRY, set, null, reason, message, false);
    }
}
