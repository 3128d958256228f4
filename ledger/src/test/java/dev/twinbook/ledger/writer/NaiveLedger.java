package dev.twinbook.ledger.writer;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The manual's rules for accounts, holds and orders, written as plainly as can be. It shares no code with the real ones. */
final class NaiveLedger {
    static final class Reservation {
        String from;
        String to;
        long amount;
        long expires;
        boolean open = true;
    }

    static final class Sale {
        String payee;
        String payer;
        long amount;
        long fee;
        long refunded;
        long confirmWithin;
        long deadline;
        String state = "created";

        long feeKept() {
            return fee - fee * refunded / amount;
        }
    }

    static final String ESCROW = "sys.escrow.USD";
    static final String FEES = "sys.fees.USD";

    final Map<String, Sale> sales = new HashMap<>();
    private final Map<String, Reservation> reservations = new HashMap<>();
    private final Map<String, List<String[]>> reversible = new HashMap<>();
    private final Set<String> frozen = new HashSet<>();
    final Map<String, Long> credit = new HashMap<>();
    private Map<String, Long> balances = new HashMap<>();
    private long seconds;

    long balance(String account) {
        return balances.getOrDefault(account, 0L);
    }

    long held(String account) {
        return reservations.values().stream()
                .filter(it -> it.open && it.from.equals(account))
                .mapToLong(it -> it.amount)
                .sum();
    }

    private boolean canPay(String account, long amount) {
        return !frozen.contains(account)
                && (account.equals("bank")
                        || balance(account) - held(account) + credit.getOrDefault(account, 0L) >= amount);
    }

    private void move(String from, String to, long amount) {
        balances.merge(from, -amount, Long::sum);
        balances.merge(to, amount, Long::sum);
    }

    void pass(long more) {
        seconds += more;
        reservations.values().forEach(it -> it.open &= it.expires > seconds);
        sales.forEach((name, sale) -> {
            if (sale.deadline <= seconds && !cancel(name)) {
                confirm(name);
            }
        });
    }

    boolean freeze(String account, boolean on) {
        frozen.remove(account);
        return !on || frozen.add(account);
    }

    /** Each leg is from, to and amount. */
    boolean transfer(String id, List<String[]> legs) {
        boolean done = legs.stream().noneMatch(leg -> frozen.contains(leg[1])) && moveAll(legs);
        if (done) {
            reversible.put(id, legs);
        }
        return done;
    }

    boolean transferUpTo(String id, String from, String to, long most) {
        long amount = Math.min(most, balance(from) - held(from));
        return amount > 0 && transfer(id, List.<String[]>of(new String[] {from, to, "" + amount}));
    }

    /** A transfer for each leg. */
    boolean batch(String id, List<String[]> legs) {
        boolean done = transfer(id, legs) && reversible.remove(id) != null;
        for (int i = 0; done && i < legs.size(); i++) {
            reversible.put(id + "/" + i, legs.subList(i, i + 1));
        }
        return done;
    }

    boolean reverse(String id) {
        List<String[]> back = new ArrayList<>();
        reversible.getOrDefault(id, List.of()).forEach(leg -> back.add(0, new String[] {leg[1], leg[0], leg[2]}));
        return !back.isEmpty() && moveAll(back) && reversible.remove(id) != null;
    }

    private boolean moveAll(List<String[]> legs) {
        Map<String, Long> before = new HashMap<>(balances);
        for (String[] leg : legs) {
            if (!canPay(leg[0], Long.parseLong(leg[2]))) {
                balances = before;
                return false;
            }
            move(leg[0], leg[1], Long.parseLong(leg[2]));
        }
        return true;
    }

    boolean hold(String name, String from, String to, long amount, long lasts) {
        if (reservations.containsKey(name) || frozen.contains(to) || !canPay(from, amount)) {
            return false;
        }
        Reservation it = new Reservation();
        it.from = from;
        it.to = to;
        it.amount = amount;
        it.expires = seconds + lasts;
        reservations.put(name, it);
        return true;
    }

    /** Capturing nothing is a release. */
    boolean capture(String name, long amount) {
        Reservation it = reservations.get(name);
        if (it == null || !it.open || amount > it.amount || (amount > 0 && frozen.contains(it.from))) {
            return false;
        }
        it.open = false;
        move(it.from, it.to, amount);
        return true;
    }

    boolean capturePart(String name, long amount) {
        if (!capture(name, amount)) {
            return false;
        }
        Reservation it = reservations.get(name);
        it.amount -= amount;
        it.open = it.amount > 0;
        return true;
    }

    boolean updateHold(String name, long amount, long lasts) {
        Reservation it = reservations.get(name);
        if (it == null
                || !it.open
                || (amount > it.amount && (frozen.contains(it.to) || !canPay(it.from, amount - it.amount)))) {
            return false;
        }
        it.amount = amount;
        it.expires = seconds + lasts;
        return true;
    }

    boolean create(String name, String payee, long amount, long fee, long payWithin, long confirmWithin) {
        Sale sale = new Sale();
        sale.payee = payee;
        sale.amount = amount;
        sale.fee = fee;
        sale.deadline = seconds + payWithin;
        sale.confirmWithin = confirmWithin;
        return !frozen.contains(payee) && sales.putIfAbsent(name, sale) == null;
    }

    private boolean is(String name, String state) {
        return sales.containsKey(name) && sales.get(name).state.equals(state);
    }

    boolean pay(String name, String payer) {
        Sale sale = sales.get(name);
        if (!is(name, "created") || frozen.contains(sale.payee) || !canPay(payer, sale.amount)) {
            return false;
        }
        move(payer, ESCROW, sale.amount);
        sale.payer = payer;
        sale.state = "paid";
        sale.deadline = seconds + sale.confirmWithin;
        return sale.confirmWithin > 0 || confirm(name);
    }

    boolean confirm(String name) {
        if (!is(name, "paid")) {
            return false;
        }
        Sale sale = sales.get(name);
        move(ESCROW, sale.payee, sale.amount - sale.refunded);
        move(sale.payee, FEES, sale.feeKept());
        sale.state = "closed";
        return true;
    }

    boolean cancel(String name) {
        if (!is(name, "created")) {
            return false;
        }
        sales.get(name).state = "cancelled";
        return true;
    }

    /** Nothing means all that is left. */
    boolean refund(String name, long asked) {
        Sale sale = sales.get(name);
        if (!(is(name, "paid") || is(name, "closed")) || sale.refunded + asked > sale.amount) {
            return false;
        }
        long amount = asked == 0 ? sale.amount - sale.refunded : asked;
        if (is(name, "paid")) {
            move(ESCROW, sale.payer, amount);
        } else {
            long feeBack = sale.fee * (sale.refunded + amount) / sale.amount - sale.fee * sale.refunded / sale.amount;
            if (!canPay(sale.payee, amount - feeBack)) {
                return false;
            }
            move(FEES, sale.payee, feeBack);
            move(sale.payee, sale.payer, amount);
        }
        sale.refunded += amount;
        if (sale.refunded == sale.amount) {
            sale.state = "refunded";
        }
        return true;
    }
}
