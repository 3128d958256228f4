package dev.twinbook.schemas.event;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a bank is told of a payout besides its amount and destination, and the payment file that holds it. */
public record PayoutDetails(
        @Nullable String name,
        @Nullable Map<String, String> metadata,
        boolean byFile,
        @Nullable String file) {
    public static final PayoutDetails NONE = new PayoutDetails(null, null, false, null);

    public PayoutDetails inFile(String id) {
        return new PayoutDetails(name, metadata, byFile, id);
    }
}
