package dev.twinbook.finance.reconcile;

import dev.twinbook.finance.statement.Section;
import dev.twinbook.finance.statement.StatementEntry;
import java.math.BigInteger;
import java.security.MessageDigest;
import java.time.LocalDate;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Their balance before and after the lines that one file has of one day. These do not depend on the lines' order, which
 * differs between a bank's exports.
 *
 * @param day a hash of the date and the currency
 */
record DayBalances(long day, long before, long after) {
    record Day(LocalDate date, String currency) {
        static Day of(StatementEntry line) {
            return new Day(line.date(), line.currency());
        }
    }

    /** Of the sections whose balances agree with their lines. */
    static Map<Day, DayBalances> of(StatementSide theirs, MessageDigest sha256) {
        Map<Day, DayBalances> days = new HashMap<>();
        for (Section section :
                theirs.byCurrency().values().stream().flatMap(List::stream).toList()) {
            Long opening = section.opening();
            Long closing = section.closing();
            if (opening == null
                    || closing == null
                    || !section.movement().add(BigInteger.valueOf(opening)).equals(BigInteger.valueOf(closing))) {
                continue;
            }
            Map<LocalDate, Long> movements = new TreeMap<>();
            section.entries().forEach(line -> movements.merge(line.date(), line.net(), Long::sum));
            long balance = opening;
            for (Map.Entry<LocalDate, Long> movement : movements.entrySet()) {
                long day = Fingerprint.hash(movement.getKey() + " " + section.currency(), sha256);
                days.merge(
                        new Day(movement.getKey(), section.currency()),
                        new DayBalances(day, balance, balance + movement.getValue()),
                        (first, next) -> new DayBalances(day, first.before, next.after));
                balance += movement.getValue();
            }
        }
        return days;
    }

    /**
     * Whether these lines directly follow or precede those of the earlier files. Balances that merely differ show
     * nothing, since a corrected line shifts all later ones.
     *
     * @param earlier of the same day, oldest import first
     */
    boolean adjoins(List<DayBalances> earlier) {
        // A later file that starts where an earlier one did holds that one's lines too.
        Map<Long, DayBalances> byStart = new HashMap<>();
        earlier.forEach(each -> byStart.put(each.before, each));
        Collection<DayBalances> max = byStart.values();
        return earlier.stream().noneMatch(each -> each.before == before || each.after == after)
                && max.stream().anyMatch(each -> each.after == before || each.before == after);
    }

    /** Whether an earlier file had these very lines. Lines that add up to nothing can recur between equal balances. */
    boolean repeats(List<DayBalances> earlier) {
        return before != after && earlier.contains(this);
    }
}
