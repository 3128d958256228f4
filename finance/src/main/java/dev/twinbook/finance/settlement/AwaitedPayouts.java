package dev.twinbook.finance.settlement;

import dev.twinbook.ledger.rules.ApprovalTypes;
import dev.twinbook.ledger.rules.BankSteps;
import dev.twinbook.schemas.event.Approval;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.Map;

/** The payouts that wait for an approval, for one run. Their money is still in the accounts, but is not owed again. */
final class AwaitedPayouts {
    private final SetBatches sets;
    private final Map<String, Map<String, BigInteger>> bySet = new HashMap<>();

    AwaitedPayouts(SetBatches sets) {
        this.sets = sets;
    }

    /** By account. Ask before reading the accounts: a payout that is approved in between then counts twice, and never not at all. */
    Map<String, BigInteger> in(String set) {
        return bySet.computeIfAbsent(set, this::read);
    }

    private Map<String, BigInteger> read(String set) {
        Map<String, BigInteger> sums = new HashMap<>();
        for (Approval approval : sets.approvals(set)) {
            if (ApprovalTypes.actionOf(approval) instanceof BankSteps.Payout payout) {
                sums.merge(payout.account(), BigInteger.valueOf(payout.amount()), BigInteger::add);
            }
        }
        return sums;
    }
}
