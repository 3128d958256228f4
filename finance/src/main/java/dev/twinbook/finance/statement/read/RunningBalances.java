package dev.twinbook.finance.statement.read;

import dev.twinbook.finance.statement.StatementEntry;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks the balance beside each entry of a section, and takes the opening and closing balances from them. */
final class RunningBalances {
    private final SectionDraft section;
    private final StatementDraft statement;
    private final BitSet given = new BitSet();
    private long[] balances = new long[16];
    private int count;

    RunningBalances(SectionDraft section, StatementDraft statement) {
        this.section = section;
        this.statement = statement;
    }

    /** Takes the balance after the section's latest entry. */
    void add(@Nullable Long balance) {
        if (count == balances.length) {
            balances = Arrays.copyOf(balances, count * 2);
        }
        if (balance != null) {
            balances[count] = balance;
            given.set(count);
        }
        count++;
    }

    void check() {
        if (given.isEmpty()) {
            return;
        }
        int[] down = IntStream.range(0, count).toArray();
        int[] up = IntStream.range(0, count).map(i -> count - 1 - i).toArray();
        boolean sorted = isOldestFirst(down) || isOldestFirst(up);
        int[] best = isOldestFirst(down) || !sorted ? down : up;
        if (walk(best, false) > 0) {
            // Some banks list the days in one order and each day's entries in the other.
            best = Stream.of(best, byDate(down), byDate(up), sorted ? best : up)
                    .min(Comparator.comparingInt(order -> walk(order, false)))
                    .orElseThrow();
        }
        if (!sorted && walk(best, false) > 0) {
            statement.note(0, "the rows are not in the order of their dates, so the running balances are not checked");
            return;
        }
        walk(best, true);
    }

    private boolean isOldestFirst(int[] order) {
        return IntStream.range(1, count)
                .noneMatch(
                        i -> entry(order[i]).date().isBefore(entry(order[i - 1]).date()));
    }

    private int[] byDate(int[] order) {
        return Arrays.stream(order)
                .boxed()
                .sorted(Comparator.comparing(i -> entry(i).date()))
                .mapToInt(i -> i)
                .toArray();
    }

    private StatementEntry entry(int index) {
        return section.entries.get(index);
    }

    /** Counts the balances that do not follow from the one before. */
    private int walk(int[] order, boolean report) {
        Long opening = section.opening;
        long reached = opening == null ? 0 : opening;
        int wrong = 0;
        for (int index : order) {
            reached += entry(index).net();
            if (!given.get(index)) {
                continue;
            }
            if (opening == null) {
                opening = balances[index] - reached;
            } else if (reached != balances[index]) {
                wrong++;
                if (report) {
                    statement.checkSum(
                            entry(index).line(),
                            "the balance",
                            balances[index],
                            BigInteger.valueOf(reached),
                            section.currency);
                }
            }
            reached = balances[index];
        }
        if (report) {
            section.opening = opening;
            if (section.closing == null) {
                section.closing = reached;
                section.closingLine = entry(order[count - 1]).line();
            }
        }
        return wrong;
    }
}
