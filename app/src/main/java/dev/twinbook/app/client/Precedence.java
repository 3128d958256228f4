package dev.twinbook.app.client;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Finds how many lines may go in one request. A node keeps an array's order only within each Set, and does not wait for
 * a pending command, so a line that builds on another Set's or a bank's work must wait for that line's final reply.
 * Where the lines alone cannot tell, it waits.
 */
final class Precedence {
    /** By the name alone, the Sets whose lines touch it, as those spell them: the first Set's name is not known here. */
    private static final class Touched {
        private final Map<String, Set<String>> sets = new HashMap<>();

        void add(String name, String set) {
            sets.computeIfAbsent(bare(name), unused -> new HashSet<>()).add(set);
        }

        boolean fromElsewhere(String name, String set) {
            Set<String> touching = sets.get(bare(name));
            return touching != null && (touching.size() > 1 || !touching.contains(set));
        }
    }

    /** The orders that these lines create, with the payer that each names. */
    private final Map<String, String> payers = new HashMap<>();

    private final Set<String> paidAtHome = new HashSet<>();
    private final Set<String> waitingOrders = new HashSet<>();
    private final Touched reachedFromAfar = new Touched();
    private final Touched administered = new Touched();
    private final Touched moved = new Touched();
    private boolean anyLine;

    /** Notes the next line that has no final reply, and says whether it may go with those before it. The first may. */
    boolean admits(TouchedNames line) {
        boolean first = !anyLine;
        anyLine = true;
        // Even the first line can seem to wait, if it is a batch whose members build on each other.
        return admitsCommand(line) || first;
    }

    private boolean admitsCommand(TouchedNames line) {
        return switch (line.type) {
            case "batch" -> line.members.stream().map(this::admitsCommand).reduce(true, Boolean::logicalAnd);
            case "create_order", "pay_order", "refund_order", "confirm_order", "cancel_order", "chargeback_order" ->
                admitsOrder(line);
            case "open_account" -> {
                administered.add(line.account, setOf(line.account));
                yield true;
            }
            default -> admitsMovement(line);
        };
    }

    private boolean admitsOrder(TouchedNames line) {
        String order = bare(line.order);
        if (waitingOrders.contains(order)) {
            return false;
        }
        if (line.type.equals("create_order")) {
            payers.put(order, line.payer);
        } else if (line.type.equals("refund_order") && !paidAtHome.contains(order)) {
            waitingOrders.add(order);
        } else if (line.type.equals("pay_order")) {
            String payer = line.payer.isEmpty() ? payers.getOrDefault(order, "") : line.payer;
            String set = setOf(line.order);
            boolean atHome = !line.byChannel && !payer.isEmpty() && setOf(payer).equals(set);
            (atHome ? paidAtHome : waitingOrders).add(order);
            return line.byChannel || payer.isEmpty() || admitsPayer(payer, set);
        }
        return true;
    }

    private boolean admitsPayer(String payer, String set) {
        if (reachedFromAfar.fromElsewhere(payer, set)) {
            return false;
        }
        if (setOf(payer).equals(set)) {
            moved.add(payer, set);
            return true;
        }
        reachedFromAfar.add(payer, set);
        return !administered.fromElsewhere(payer, set) && !moved.fromElsewhere(payer, set);
    }

    private boolean admitsMovement(TouchedNames line) {
        List<String> spenders = line.account.isEmpty() ? line.from : List.of(line.account);
        if (spenders.isEmpty()) {
            return true;
        }
        String set = setOf(spenders.get(0));
        // A waiting order pays or refunds accounts that its lines need not name.
        boolean free = waitingOrders.isEmpty();
        for (String spender : spenders) {
            free &= !reachedFromAfar.fromElsewhere(spender, set);
            (line.account.isEmpty() ? moved : administered).add(spender, set);
        }
        for (String payee : line.to) {
            if (setOf(payee).equals(set)) {
                moved.add(payee, set);
            } else {
                free &= !administered.fromElsewhere(payee, set);
                reachedFromAfar.add(payee, set);
            }
        }
        return free;
    }

    private static String bare(String name) {
        return name.substring(0, name.length() - setOf(name).length());
    }

    /** With its {@code @}; empty if the name has none. */
    private static String setOf(String name) {
        int at = name.indexOf('@');
        return at < 0 ? "" : name.substring(at);
    }
}
