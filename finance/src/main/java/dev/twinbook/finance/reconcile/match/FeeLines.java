package dev.twinbook.finance.reconcile.match;

import static java.util.Objects.requireNonNullElse;

import dev.twinbook.finance.statement.EntryKind;
import dev.twinbook.finance.statement.StatementEntry;
import dev.twinbook.schemas.command.CommandLimits;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Turns the fees that a statement shows beside its lines into lines of their own. Where a subject has several accounts,
 * such a line's {@code account} is the one of ours that its payments were matched in.
 */
public final class FeeLines {
    private static final String OF_ONE_LINE = "the fee of this line";

    private record Day(LocalDate date, String currency) {}

    /** What a line and the line of its fee have in common. */
    public record FeeKey(int line, LocalDate date, String reference, long fee) {
        public static FeeKey ofPayment(StatementEntry line) {
            return new FeeKey(line.line(), line.date(), line.reference(), line.fee());
        }

        public static FeeKey ofFee(StatementEntry line) {
            return new FeeKey(line.line(), line.date(), line.reference(), -line.amount());
        }
    }

    private final boolean severalAccounts;
    private final boolean toBeBooked;
    private final Map<MatchItem<StatementEntry>, List<MatchItem<StatementEntry>>> summed = new LinkedHashMap<>();
    private final IdentityHashMap<StatementEntry, List<Long>> parts = new IdentityHashMap<>();

    /** @param toBeBooked whether each sum must fit one transfer, and hold only the fees of matched lines */
    public FeeLines(boolean severalAccounts, boolean toBeBooked) {
        this.severalAccounts = severalAccounts;
        this.toBeBooked = toBeBooked;
    }

    /** The amounts that a fee's line adds up. Of an earlier run's line, only the sum is known. */
    public List<Long> partsOf(StatementEntry feeLine) {
        return parts.getOrDefault(feeLine, List.of(feeLine.amount()));
    }

    /** One for each fee that we booked under its line's reference, and one for all the others of each day. */
    List<MatchItem<StatementEntry>> asLines(List<MatchItem<Booking>> ours, List<MatchItem<StatementEntry>> lines) {
        // An entry of an order is its payment or its refund, never the bank's fee.
        Set<String> booked = MatchItem.left(ours).stream()
                .filter(entry -> entry.value.order() == null)
                .map(entry -> ByReference.folded(requireNonNullElse(entry.value.reference(), "")))
                .collect(Collectors.toSet());
        List<MatchItem<StatementEntry>> fees = new ArrayList<>();
        Map<Day, List<MatchItem<StatementEntry>>> days = new LinkedHashMap<>();
        for (MatchItem<StatementEntry> item : lines) {
            StatementEntry line = item.value;
            if (item.fee == 0) {
                continue;
            }
            if (item.done && !line.reference().isEmpty() && booked.contains(ByReference.folded(line.reference()))) {
                fees.add(feeOf(item));
            } else {
                days.computeIfAbsent(new Day(line.date(), line.currency()), unused -> new ArrayList<>())
                        .add(item);
            }
            item.fee = 0;
        }
        days.values().forEach(ofDay -> summed.put(sumOf(ofDay, ""), ofDay));
        fees.addAll(summed.keySet());
        return fees;
    }

    /** Once all rules have run, divides the unmatched sums by the accounts of their lines. */
    void divide(List<MatchItem<StatementEntry>> lines) {
        if (severalAccounts) {
            followLateMatches(lines);
        }
        summed.forEach((sum, ofDay) -> {
            if (sum.done) {
                return;
            }
            sum.done = true;
            Map<String, List<MatchItem<StatementEntry>>> byAccount = new LinkedHashMap<>();
            for (MatchItem<StatementEntry> item : ofDay) {
                boolean unmatched = item.account == null && item.amount != 0;
                if (unmatched
                        && (toBeBooked
                                || severalAccounts
                                || Reversals.kindOf(item.value).isPresent())) {
                    lines.add(feeOf(item));
                } else {
                    byAccount
                            .computeIfAbsent(accountOf(item), unused -> new ArrayList<>())
                            .add(item);
                }
            }
            byAccount.forEach((account, items) -> {
                int most = toBeBooked ? CommandLimits.LEGS : items.size();
                for (int from = 0; from < items.size(); from += most) {
                    lines.add(withParts(items.subList(from, Math.min(items.size(), from + most)), account));
                }
            });
        });
    }

    /** A fee that has waited for its line to match now gets that line's account. */
    private void followLateMatches(List<MatchItem<StatementEntry>> lines) {
        Map<FeeKey, MatchItem<StatementEntry>> matched = new HashMap<>();
        lines.stream()
                .filter(line -> line.former != null && line.account != null && line.value.fee() != 0)
                .forEach(line -> matched.put(FeeKey.ofPayment(line.value), line));
        lines.replaceAll(line -> {
            MatchItem<StatementEntry> payment = line.done ? null : matched.get(FeeKey.ofFee(line.value));
            if (payment == null || line.value.kind() != EntryKind.FEE) {
                return line;
            }
            MatchItem<StatementEntry> fee = feeOf(payment);
            fee.former = line.former;
            return fee;
        });
    }

    private String accountOf(MatchItem<StatementEntry> item) {
        return severalAccounts ? requireNonNullElse(item.account, "") : "";
    }

    private MatchItem<StatementEntry> withParts(List<MatchItem<StatementEntry>> items, String account) {
        MatchItem<StatementEntry> sum = sumOf(items, account);
        if (toBeBooked) {
            parts.put(sum.value, items.stream().map(item -> -item.value.fee()).toList());
        }
        return sum;
    }

    private MatchItem<StatementEntry> feeOf(MatchItem<StatementEntry> item) {
        StatementEntry line = item.value;
        return line(line.line(), accountOf(item), line, line.fee(), line.reference(), OF_ONE_LINE);
    }

    private static MatchItem<StatementEntry> sumOf(List<MatchItem<StatementEntry>> items, String account) {
        StatementEntry first = items.get(0).value;
        long fee = items.stream().mapToLong(item -> item.value.fee()).reduce(0, Math::addExact);
        MatchItem<StatementEntry> sum =
                line(0, account, first, fee, "fees " + first.date(), "the fees of the day's lines");
        sum.done = fee == 0;
        return sum;
    }

    private static MatchItem<StatementEntry> line(
            int number, String account, StatementEntry of, long fee, String reference, String description) {
        return MatchItem.of(new StatementEntry(
                number,
                account,
                of.date(),
                null,
                null,
                Math.negateExact(fee),
                0,
                of.currency(),
                null,
                EntryKind.FEE,
                reference,
                "",
                List.of(),
                List.of(),
                List.of(),
                "",
                description,
                List.of()));
    }
}
