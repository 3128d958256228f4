package dev.twinbook.audit.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.twinbook.schemas.event.Account;
import dev.twinbook.schemas.event.Order;
import dev.twinbook.schemas.event.OrderState;
import dev.twinbook.schemas.event.OrderTerms;
import java.math.BigInteger;
import java.time.Instant;
import org.junit.jupiter.api.Test;

class EscrowCheckTest {
    private static final String ESCROW = "sys.escrow.USD@a";

    private final EscrowCheck check = new EscrowCheck("a");

    @Test
    void escrowMustHaveNeitherMoreNorLessThanTheOrdersHold() {
        check.add(new Account(ESCROW, "USD", 70, 0, Account.Status.OPEN, 1, false, null, 0, 0, 0, null));
        assertThat(check.differences()).containsExactly(difference(0));
        check.add(order(OrderState.CLOSED));
        check.add(order(OrderState.PAID));
        assertThat(check.differences()).isEmpty();
        check.add(order(OrderState.PAID));
        assertThat(check.differences()).containsExactly(difference(140));
    }

    private static EscrowCheck.Difference difference(long due) {
        return new EscrowCheck.Difference(ESCROW, BigInteger.valueOf(70), BigInteger.valueOf(due));
    }

    /** Of 100, with 20 refunded and 10 on their way back. */
    private static Order order(OrderState state) {
        OrderTerms terms = new OrderTerms("shop@a", 100, "USD", 0, 1L, Instant.EPOCH, null, null);
        return new Order("o@a", state, 3, terms, null, 20, null, "card", "charge", 0, 10, "step", null, null);
    }
}
