package dev.twinbook.gateway.api;

import dev.twinbook.ledger.command.Currencies;
import dev.twinbook.schemas.event.Order;
import dev.twinbook.schemas.event.OrderPart;
import dev.twinbook.schemas.event.OrderSource;
import dev.twinbook.schemas.event.OrderState;
import dev.twinbook.schemas.event.OrderTerms;
import dev.twinbook.schemas.event.PartSummary;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An order as the API shows it. */
record OrderView(
        String order,
        OrderState state,
        long amount,
        long refunded,
        long refunding,
        long chargedBack,
        long fee,
        long feesKept,
        String currency,
        int scale,
        @Nullable String payee,
        List<PartSummary> parts,
        @Nullable List<OrderSource> sources,
        @Nullable String payer,
        @Nullable String channel,
        @Nullable String charge,
        @Nullable String step,
        Instant createdAt,
        @Nullable Instant deadline,
        @Nullable Duration confirmWithin,
        long version,
        @Nullable String reference,
        @Nullable Map<String, String> metadata) {

    static OrderView of(Order order, Currencies currencies) {
        OrderTerms terms = order.terms();
        return new OrderView(
                order.order(),
                order.state(),
                terms.amount(),
                order.refunded(),
                order.refunding(),
                order.chargedBack(),
                terms.fee(),
                Order.sum(order.allParts(), OrderPart::feesKept),
                terms.currency(),
                currencies.scale(terms.currency()),
                order.onlyPayee(),
                PartSummary.of(order),
                order.sources() == null || order.sources().isEmpty() ? null : order.sources(),
                order.payer(),
                order.channel(),
                order.charge(),
                order.step(),
                terms.createdAt(),
                order.deadline(),
                terms.confirmWithinMillis() == null ? null : Duration.ofMillis(terms.confirmWithinMillis()),
                order.version(),
                terms.reference(),
                terms.metadata());
    }
}
