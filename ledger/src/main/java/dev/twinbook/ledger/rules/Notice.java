package dev.twinbook.ledger.rules;

import static java.util.Objects.requireNonNull;

import dev.twinbook.schemas.event.Entry;
import dev.twinbook.schemas.event.EventType;
import dev.twinbook.schemas.event.Order;
import dev.twinbook.schemas.event.Step;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What one endpoint is owed, or was told, about one event.
 *
 * @param order the order as the event left it; null for a payout or a transfer
 * @param fee what the account bore of a payout that came back; otherwise 0
 * @param behind the number of the notice that waits for this one, as it is about the same order; 0 for none
 */
public record Notice(
        String endpoint,
        long number,
        long generation,
        long seq,
        Instant time,
        EventType type,
        @Nullable Order order,
        @Nullable Step payout,
        long fee,
        Notice.@Nullable TransferSide transfer,
        Notice.DeliveryProgress progress,
        long behind) {

    public enum DeliveryStage {
        PENDING,
        DELIVERED,
        FAILED
    }

    /**
     * How far its delivery has come.
     *
     * @param since when it was first owed, or last resent
     * @param nextTry null once it is over, and while an earlier notice of its order is pending
     */
    public record DeliveryProgress(
            DeliveryStage stage,
            Instant since,
            long tries,
            @Nullable String result,
            @Nullable Instant nextTry) {}

    /** What a transfer did to one account. It names no other, as the endpoint's owner may not read that. */
    public record TransferSide(
            String command,
            Entry entry,
            @Nullable String reference,
            @Nullable Map<String, String> metadata) {}

    /** Points to a notice from an index. */
    public record QueueLink(long number) {}

    public static String key(String endpoint, long number) {
        return endpoint + "/" + number;
    }

    /** In {@link StateTable#DUE_NOTICES}, the key between an endpoint's notices due before that time and the rest. */
    public static String dueKeyAt(String endpoint, Instant time) {
        return endpoint + "/" + Deadline.keyAt(time);
    }

    String queueKey() {
        if (transfer != null) {
            // A queue for each account would limit a busy one to a call at a time.
            return endpoint + "/transfer/" + number;
        }
        return endpoint
                + (order != null
                        ? "/order/" + order.order()
                        : "/payout/" + requireNonNull(payout).id());
    }

    Notice with(DeliveryProgress next, long nextBehind) {
        return new Notice(
                endpoint, number, generation, seq, time, type, order, payout, fee, transfer, next, nextBehind);
    }
}
