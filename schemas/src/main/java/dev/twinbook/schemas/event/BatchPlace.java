package dev.twinbook.schemas.event;

import org.jspecify.annotations.Nullable;

/** An event's place in a batch of commands. */
public record BatchPlace(String id, int size, @Nullable Integer index) {
    /** The command id of a batch's member. */
    public static String memberId(String batch, int index) {
        return batch + "/" + index;
    }
}
