package dev.twinbook.audit.check;

import dev.twinbook.ledger.rules.SystemAccounts;
import dev.twinbook.schemas.event.Account;
import dev.twinbook.schemas.event.Order;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Checks that a Set's escrow accounts have what its orders hold. It is shown every account and order at one seq. */
final class EscrowCheck {
    record Difference(String account, BigInteger balance, BigInteger due) {}

    private final String set;
    private final Map<String, Long> balances = new HashMap<>();
    private final Map<String, BigInteger> due = new TreeMap<>();

    EscrowCheck(String set) {
        this.set = set;
    }

    void add(Account account) {
        if (account.account().equals(SystemAccounts.escrow(account.currency(), set))) {
            balances.put(account.account(), account.balance());
            due.putIfAbsent(account.account(), BigInteger.ZERO);
        }
    }

    void add(Order order) {
        due.merge(
                SystemAccounts.escrow(order.terms().currency(), set),
                BigInteger.valueOf(order.escrowBalance()),
                BigInteger::add);
    }

    List<Difference> differences() {
        return due.entrySet().stream()
                .map(each -> new Difference(
                        each.getKey(), BigInteger.valueOf(balances.getOrDefault(each.getKey(), 0L)), each.getValue()))
                .filter(each -> !each.balance().equals(each.due()))
                .toList();
    }
}
