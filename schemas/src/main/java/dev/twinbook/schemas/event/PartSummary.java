package dev.twinbook.schemas.event;

import java.util.List;

/** A part of an order as the API and notifications show it. */
public record PartSummary(
        String part,
        String payee,
        OrderState state,
        long amount,
        long refunded,
        long refunding,
        long chargedBack,
        List<Fee> fees,
        long feesKept) {
    public static List<PartSummary> of(Order order) {
        return order.allParts().stream()
                .map(part -> new PartSummary(
                        part.part(),
                        part.payee(),
                        part.state(),
                        part.amount(),
                        part.refunded(),
                        part.refunding(),
                        part.chargedBack(),
                        part.fees(),
                        part.feesKept()))
                .toList();
    }
}
