package dev.twinbook.schemas.event;

/** By how much an event changed one part of its order. A reversal or a return has negative amounts. */
public record PartChange(
        String part,
        long paid,
        long refunded,
        long chargedBack,
        long chargedBackFromEscrow,
        long feesKept,
        long inEscrow,
        long bankFee) {
    public static PartChange between(OrderPart before, OrderPart after, long bankFee) {
        return new PartChange(
                after.part(),
                after.state().wasPaid() && !before.state().wasPaid() ? after.amount() : 0,
                after.refunded() - before.refunded(),
                after.chargedBack() - before.chargedBack(),
                after.chargedBackFromEscrow() - before.chargedBackFromEscrow(),
                after.feesKept() - before.feesKept(),
                after.inEscrow() - before.inEscrow(),
                bankFee);
    }
}
