package dev.twinbook.audit.risk;

import dev.twinbook.schemas.avro.RecordCodec;
import dev.twinbook.schemas.avro.Schemas;
import java.util.Arrays;
import java.util.List;

/** All that the rules remember of one account, with the last payment that they saw of it. */
public record Watch(long generation, long seq, long entry, List<Window> windows) {
    static final Watch NEW = new Watch(0, 0, 0, List.of());
    static final RecordCodec<Watch> CODEC = new RecordCodec<>(Watch.class, Schemas.load(Watch.class, "Watch.avsc"));

    /** An account's payments come from one Set, in order, so a repeat is one that is no later than the last. */
    boolean hasSeen(Movement movement) {
        return Arrays.compare(
                        new long[] {movement.generation(), movement.seq(), movement.entry()},
                        new long[] {generation, seq, entry})
                <= 0;
    }

    Window window(String rule) {
        return windows.stream()
                .filter(window -> window.rule().equals(rule))
                .findFirst()
                .orElseGet(() -> Window.empty(rule));
    }
}
