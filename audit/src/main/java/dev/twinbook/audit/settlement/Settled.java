package dev.twinbook.audit.settlement;

import dev.twinbook.schemas.reply.Status;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/**
 * What one run did for one merchant. Amounts are minor units.
 *
 * @param owed at the day's end, net of payouts done or pending before this run
 * @param amount what this run sent, or would send
 * @param command the id of the day's payout
 */
public record Settled(
        String account,
        String channel,
        String destination,
        String currency,
        int scale,
        BigInteger owed,
        long available,
        long amount,
        Settled.Outcome outcome,
        @Nullable String command,
        @Nullable String message) {

    /** How it ended. */
    public enum Outcome {
        PAID,
        PENDING,
        REFUSED,
        WOULD_PAY,
        ALREADY_PAID,
        ALREADY_PENDING,
        NOTHING_OWED,
        NOTHING_AVAILABLE;

        static Outcome of(Status status) {
            return switch (status) {
                case ACCEPTED -> PAID;
                case REJECTED -> REFUSED;
                case PENDING, RETRY -> PENDING;
            };
        }
    }

    Settled as(Outcome next, long sent, @Nullable String id, @Nullable String why) {
        return new Settled(account, channel, destination, currency, scale, owed, available, sent, next, id, why);
    }
}
