package dev.twinbook.ledger.rules;

/** The commands that the finance scope may send: chargebacks, returns, and what an import books. */
public final class FinanceRights {
    /** What starts the id of the command that opens an imported account. */
    public static final String IMPORT_OPEN = "import.open:";

    /** What starts the id of the command that gives an imported account its credit limit. */
    public static final String IMPORT_CREDIT = "import.credit:";

    private FinanceRights() {}

    static boolean includes(Command command) {
        Action action = command.action();
        if (action instanceof Accounts.OpenAccount) {
            return command.id().startsWith(IMPORT_OPEN);
        }
        if (action instanceof Accounts.SetLimits limits) {
            return command.id().startsWith(IMPORT_CREDIT) && limits.perPayment() == null && limits.perDay() == null;
        }
        // Each member of a batch is checked on its own, and so is the command that is approved or declined.
        return action instanceof CommandBatch
                || action instanceof Approvals.Approve
                || action instanceof Approvals.Decline
                || action instanceof ImportTransfer
                || action instanceof Chargebacks.ChargebackOrder
                || action instanceof Chargebacks.ReverseChargeback
                || action instanceof Returns.ReturnPayout
                || action instanceof OrderRefunds.ReturnRefund;
    }
}
