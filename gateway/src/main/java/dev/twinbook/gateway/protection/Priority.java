package dev.twinbook.gateway.protection;

import dev.twinbook.ledger.rules.Action;
import dev.twinbook.ledger.rules.BankSteps;
import dev.twinbook.ledger.rules.Command;
import dev.twinbook.ledger.rules.CommandBatch;
import dev.twinbook.ledger.rules.Holds;
import dev.twinbook.ledger.rules.OrderPayments;
import dev.twinbook.ledger.rules.Orders;

/** What is kept up longest under overload, first to last. */
public enum Priority {
    /** Of a payment that has begun. */
    FINISHING(2),
    NEW(1),
    READ(0.9),
    REPORT(0.8);

    /** The share of the longest wait from which it is refused. */
    final double shedFrom;

    Priority(double shedFrom) {
        this.shedFrom = shedFrom;
    }

    static Priority of(Command command) {
        Action action = command.action();
        if (action instanceof CommandBatch batch) {
            return batch.members().stream().allMatch(member -> of(member) == FINISHING) ? FINISHING : NEW;
        }
        boolean finishing = action instanceof OrderPayments.PayOrder
                || action instanceof Orders.ConfirmOrder
                || action instanceof Orders.CancelOrder
                || action instanceof Holds.CaptureHold
                || action instanceof Holds.ReleaseHold
                || action instanceof BankSteps.SettleStep
                || action instanceof BankSteps.ResolveStep;
        return finishing ? FINISHING : NEW;
    }
}
