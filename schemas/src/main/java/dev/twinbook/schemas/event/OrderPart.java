package dev.twinbook.schemas.event;

import java.math.BigInteger;
import java.util.List;

/** What one payee gets of an order, as an event leaves it. */
public record OrderPart(
        String part,
        String payee,
        long amount,
        List<Fee> fees,
        OrderState state,
        long refunded,
        long refunding,
        long chargedBack,
        long chargedBackFromEscrow,
        boolean returnsToEscrow) {

    /** The name of the one part of an order that was created with a payee. */
    public static final String ONLY = "1";

    public static OrderPart created(String part, String payee, long amount, List<Fee> fees) {
        return new OrderPart(part, payee, amount, fees, OrderState.CREATED, 0, 0, 0, 0, false);
    }

    /** The sum of its fees, as agreed. */
    public long fee() {
        long sum = 0;
        for (Fee fee : fees) {
            sum += fee.amount();
        }
        return sum;
    }

    /** What the fee accounts have got and not given up. It is 0 until the part is confirmed. */
    public long feesKept() {
        long sum = 0;
        if (state.wasReleased()) {
            for (Fee fee : fees) {
                sum += kept(fee, refunded + chargedBackFromEscrow);
            }
        }
        return sum;
    }

    /** The fee given up is floor(fee × givenBack / amount), so that many small refunds round only once. */
    public long kept(Fee fee, long givenBack) {
        if (givenBack == 0) {
            return fee.amount();
        }
        BigInteger givenUp = BigInteger.valueOf(fee.amount())
                .multiply(BigInteger.valueOf(givenBack))
                .divide(BigInteger.valueOf(amount));
        return fee.amount() - givenUp.longValueExact();
    }

    /** What awaits confirmation. A refund counts once it has arrived. */
    public long inEscrow() {
        return state == OrderState.PAID ? amount - refunded - chargedBackFromEscrow : 0;
    }
}
