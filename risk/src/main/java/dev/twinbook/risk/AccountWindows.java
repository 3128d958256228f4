package dev.twinbook.risk;

import dev.twinbook.schemas.avro.RecordCodec;
import dev.twinbook.schemas.avro.Schemas;
import java.util.Arrays;
import java.util.List;

/** All that the rules remember of one account, with the last payment that they saw of it. */
record AccountWindows(long generation, long seq, long entry, List<RuleWindow> windows) {
    static final AccountWindows NEW = new AccountWindows(0, 0, 0, List.of());
    static final RecordCodec<AccountWindows> CODEC =
            new RecordCodec<>(AccountWindows.class, Schemas.load(AccountWindows.class, "Watch.avsc"));

    /** An account's payments come from one Set, in order, so a repeat is one that is no later than the last. */
    boolean hasSeen(Movement movement) {
        return Arrays.compare(
                        new long[] {movement.generation(), movement.seq(), movement.entry()},
                        new long[] {generation, seq, entry})
                <= 0;
    }

    RuleWindow window(String rule) {
        return windows.stream()
                .filter(window -> window.rule().equals(rule))
                .findFirst()
                .orElseGet(() -> RuleWindow.empty(rule));
    }
}
