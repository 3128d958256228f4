package dev.twinbook.schemas.event;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * An order as an event leaves it. Every order has {@linkplain #allParts parts} and, once paid, {@linkplain #allSources
 * sources}. It stores them only where its totals do not already say them, which keeps a simple order small.
 */
public record Order(
        String order,
        OrderState state,
        long version,
        OrderTerms terms,
        @Nullable String payer,
        long refunded,
        @Nullable Instant deadline,
        @Nullable String channel,
        @Nullable String charge,
        long chargedBack,
        long refunding,
        @Nullable String step,
        @Nullable List<OrderPart> parts,
        @Nullable List<OrderSource> sources) {

    /** Its deadline, unless that waits for an open step. */
    public @Nullable Instant runningDeadline() {
        return step == null ? deadline : null;
    }

    public List<OrderPart> allParts() {
        if (parts != null) {
            return parts;
        }
        List<Fee> fees = terms.fee() == 0
                ? List.of()
                : List.of(new Fee(
                        Fee.defaultAccount(terms.currency(), order.substring(order.lastIndexOf('@') + 1)),
                        terms.fee()));
        return List.of(new OrderPart(
                OrderPart.ONLY,
                terms.payee(),
                terms.amount(),
                fees,
                state,
                refunded,
                refunding,
                chargedBack,
                0,
                false));
    }

    /** In the order in which they paid. */
    public List<OrderSource> allSources() {
        if (sources != null) {
            return sources;
        }
        return state.wasPaid()
                ? List.of(new OrderSource(
                        channel == null ? payer : null, channel, null, terms.amount(), refunded, refunding))
                : List.of();
    }

    /** Its share of the escrow account: what its parts hold, and the accounts' shares that wait for a bank's answer. */
    public long escrowBalance() {
        long balance = 0;
        for (OrderPart part : allParts()) {
            balance += part.state() == OrderState.PAID ? part.inEscrow() - part.refunding() : 0;
        }
        if (sources != null && sources.size() > 1) {
            for (OrderSource source : sources.subList(0, sources.size() - 1)) {
                balance += state == OrderState.PAYING ? source.amount() : source.refunding();
            }
        }
        return balance;
    }

    public Optional<OrderPart> part(String name) {
        return allParts().stream().filter(part -> part.part().equals(name)).findFirst();
    }

    /** Null if its parts have several payees. */
    public @Nullable String onlyPayee() {
        return allPayeesMatch(terms.payee()::equals) ? terms.payee() : null;
    }

    public boolean allPayeesMatch(Predicate<String> wanted) {
        return parts == null
                ? wanted.test(terms.payee())
                : parts.stream().map(OrderPart::payee).allMatch(wanted);
    }

    /** The payers are the account that the order names, and every account that paid some of it. */
    public boolean anyPayerMatches(Predicate<String> wanted) {
        return (payer != null && wanted.test(payer))
                || (sources != null
                        && sources.stream()
                                .anyMatch(source -> source.account() != null
                                        && source.amount() > 0
                                        && wanted.test(source.account())));
    }

    /** The order as some of its payees see it: only their parts, the totals of those, and no sources. Null if they have none. */
    public @Nullable Order forPayees(Predicate<String> payees) {
        if (allPayeesMatch(payees)) {
            return this;
        }
        List<OrderPart> own =
                allParts().stream().filter(part -> payees.test(part.payee())).toList();
        if (own.isEmpty()) {
            return null;
        }
        OrderState ownState = stateOf(own);
        long ownRefunding = sum(own, OrderPart::refunding);
        return new Order(
                order,
                ownState,
                version,
                new OrderTerms(
                        own.get(0).payee(),
                        sum(own, OrderPart::amount),
                        terms.currency(),
                        sum(own, OrderPart::fee),
                        terms.confirmWithinMillis(),
                        terms.createdAt(),
                        terms.reference(),
                        terms.metadata()),
                payer,
                sum(own, OrderPart::refunded),
                ownState.wasReleased() ? null : deadline,
                channel,
                charge,
                sum(own, OrderPart::chargedBack),
                ownRefunding,
                ownState == OrderState.PAYING || ownRefunding > 0 ? step : null,
                own,
                List.of());
    }

    /** This order, which stores neither parts nor sources, with those that its totals do not say. */
    public Order withDetails(List<OrderPart> newParts, List<OrderSource> newSources) {
        boolean partsFollow = newParts.equals(allParts());
        boolean sourcesFollow = newSources.equals(allSources());
        return partsFollow && sourcesFollow
                ? this
                : new Order(
                        order,
                        state,
                        version,
                        terms,
                        payer,
                        refunded,
                        deadline,
                        channel,
                        charge,
                        chargedBack,
                        refunding,
                        step,
                        partsFollow ? null : newParts,
                        sourcesFollow ? null : newSources);
    }

    public static OrderState stateOf(List<OrderPart> parts) {
        OrderState state = parts.get(0).state();
        for (OrderPart part : parts) {
            state = state.with(part.state());
        }
        return state;
    }

    public static long sum(List<OrderPart> parts, ToLongFunction<OrderPart> amount) {
        long sum = 0;
        for (OrderPart part : parts) {
            sum += amount.applyAsLong(part);
        }
        return sum;
    }
}
