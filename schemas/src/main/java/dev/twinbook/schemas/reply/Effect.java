package dev.twinbook.schemas.reply;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What one event of a dry run would do. {@code Reply.avsc} documents the fields. */
public record Effect(
        String command, Status status, @Nullable String message, List<BalanceChange> entries) {

    public record BalanceChange(
            String account,
            String currency,
            long amount,
            @Nullable Long balance) {}
}
