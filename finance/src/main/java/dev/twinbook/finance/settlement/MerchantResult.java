package dev.twinbook.finance.settlement;

import dev.twinbook.schemas.reply.Status;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/**
 * What one run did for one merchant. Amounts are minor units.
 *
 * @param currency null, as are the scale and the figures before the amount, where the account could not be read
 * @param owed at the day's end, net of payouts done or pending before this run
 * @param reserved its reserve
 * @param delayed what its delay keeps back besides
 * @param amount what this run sent, or would send
 * @param command the id of the day's payout
 */
public record MerchantResult(
        String account,
        String channel,
        String destination,
        @Nullable String currency,
        @Nullable Integer scale,
        @Nullable BigInteger owed,
        @Nullable Long available,
        @Nullable BigInteger reserved,
        @Nullable BigInteger delayed,
        long amount,
        MerchantResult.Outcome outcome,
        @Nullable String command,
        @Nullable String message) {

    /** How it ended. */
    public enum Outcome {
        PAID,
        PENDING,
        REFUSED,
        AWAITING_APPROVAL,
        DECLINED,
        EXPIRED,
        WOULD_PAY,
        ALREADY_PAID,
        ALREADY_PENDING,
        NOTHING_OWED,
        NOTHING_AVAILABLE,
        BELOW_MINIMUM,
        UNREACHABLE;

        static Outcome of(Status status) {
            return switch (status) {
                case ACCEPTED -> PAID;
                case REJECTED -> REFUSED;
                case PENDING, RETRY -> PENDING;
            };
        }
    }

    static MerchantResult passedOver(Destination merchant, Outcome outcome, String why) {
        return new MerchantResult(
                merchant.account(),
                merchant.channel(),
                merchant.destination(),
                null,
                null,
                null,
                null,
                null,
                null,
                0,
                outcome,
                null,
                why);
    }

    MerchantResult as(Outcome next, long sent, @Nullable String id, @Nullable String why) {
        return new MerchantResult(
                account,
                channel,
                destination,
                currency,
                scale,
                owed,
                available,
                reserved,
                delayed,
                sent,
                next,
                id,
                why);
    }
}
