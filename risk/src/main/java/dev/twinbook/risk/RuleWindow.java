package dev.twinbook.risk;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/**
 * What one rule remembers of one account: its recent payments, oldest first, in bounded number.
 *
 * @param rule the rule's fingerprint
 * @param quietUntil a rule that has fired ignores the account until then
 */
record RuleWindow(String rule, Instant quietUntil, List<RuleWindow.Bucket> marks) {
    /** A payment, or a run of them under the time and seq of its first. */
    record Bucket(Instant time, long seq, long in, long out, String payer) {}

    private static final int EXACT_MARKS = 200;

    static RuleWindow empty(String rule) {
        return new RuleWindow(rule, Instant.EPOCH, List.of());
    }

    /** The window that ends at a payment, which the rule must concern. */
    RuleWindow plus(Rule of, Movement movement) {
        Instant start = movement.time().minus(of.window());
        String payer = of.kind() == Rule.Kind.MANY_PAYERS ? movement.payer() : "";
        List<Bucket> next = new ArrayList<>(marks.size() + 1);
        for (Bucket mark : marks) {
            if (mark.time().isAfter(start) && (payer.isEmpty() || !payer.equals(mark.payer()))) {
                next.add(mark);
            }
        }
        next.add(new Bucket(
                movement.time(),
                movement.seq(),
                Math.max(0, movement.amount()),
                Math.max(0, -movement.amount()),
                payer));
        // A rule with a count is bounded by it, since it fires there and starts again.
        if (of.count() == null && next.size() > EXACT_MARKS) {
            joinClosest(next);
        }
        return new RuleWindow(rule, quietUntil, next);
    }

    /** Joins the two marks that cover the least time. The newest stays, so that an alert names the event that fired it. */
    private static void joinClosest(List<Bucket> marks) {
        int best = 0;
        for (int i = 1; i + 2 < marks.size(); i++) {
            best = span(marks, i) < span(marks, best) ? i : best;
        }
        Bucket first = marks.get(best);
        Bucket second = marks.remove(best + 1);
        marks.set(
                best,
                new Bucket(
                        first.time(), first.seq(), add(first.in(), second.in()), add(first.out(), second.out()), ""));
    }

    private static long span(List<Bucket> marks, int from) {
        return marks.get(from + 2).time().toEpochMilli()
                - marks.get(from).time().toEpochMilli();
    }

    boolean fires(Rule of) {
        Long amount = of.amount();
        boolean counted = of.count() != null && marks.size() >= of.count();
        return switch (of.kind()) {
            case JUST_UNDER, MANY_PAYERS -> counted;
            case VELOCITY -> counted || (amount != null && add(moneyIn(), moneyOut()) >= amount);
            case IN_AND_OUT -> {
                long passed = passedThrough();
                yield passed >= requireNonNull(amount) && of.reachesShare(passed, moneyIn());
            }
        };
    }

    long moneyIn() {
        return marks.stream().mapToLong(Bucket::in).reduce(0, RuleWindow::add);
    }

    long moneyOut() {
        return marks.stream().mapToLong(Bucket::out).reduce(0, RuleWindow::add);
    }

    /** Money that came in and left afterwards. */
    private long passedThrough() {
        long resting = 0;
        long passed = 0;
        for (Bucket mark : marks) {
            resting = add(resting, mark.in());
            long leaving = Math.min(resting, mark.out());
            resting -= leaving;
            passed = add(passed, leaving);
        }
        return passed;
    }

    /** A sum stops at the largest amount, which is past every threshold. */
    private static long add(long a, long b) {
        return a + b < 0 ? Long.MAX_VALUE : a + b;
    }
}
