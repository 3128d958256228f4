package dev.twinbook.finance.report;

import dev.twinbook.projections.sql.DaySums;
import dev.twinbook.projections.sql.ReadTables;
import dev.twinbook.projections.store.Checkpoint;
import java.math.BigInteger;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The selected accounts' balances and movements by effective day, in minor units. It reads {@link DaySums}, so its work
 * grows with the days that it covers, and not with all entries. Accounts come in no order, unless they are asked for sorted.
 */
public final class AccountSums {
    /** Work with the sums, which are valid only until it returns. */
    public interface Reader<T> {
        T read(AccountSums sums) throws SQLException;
    }

    /** @param amount credits less debits */
    public record Balance(String account, String currency, BigInteger amount) {}

    /** @param day null in a sum over all the days */
    public record Movement(
            String account, String currency, @Nullable LocalDate day, BigInteger debit, BigInteger credit) {}

    private static final String AFTER_ALL = Character.toString(Character.MAX_CODE_POINT);

    private final ReportSource reading;

    private final @Nullable List<String> prefixes;
    private final boolean sorted;
    private final @Nullable List<String> groups;

    /**
     * @param prefixes one of which a selected account must start with besides; null for any name
     * @param groups prefixes by which accounts may be summed together, under the name of one of them. The accounts of a
     *     sum all start with the same ones of these. Null keeps every account apart
     */
    AccountSums(ReportSource reading, @Nullable List<String> prefixes, boolean sorted, @Nullable List<String> groups) {
        this.groups = groups;
        this.reading = reading;
        this.prefixes = prefixes;
        this.sorted = sorted;
    }

    /** Each balance at the end of a day that is not zero. It is worked out backwards from the present. */
    public void balances(LocalDate day, Consumer<Balance> consumer) throws SQLException {
        if (day.isBefore(LocalDate.MAX)) {
            requireFrom(day.plusDays(1));
        }
        for (SeqRange range : reading.stretches()) {
            DaySums sums = new DaySums(reading.log(), range.set());
            long tablesSeq = ReadTables.checkpoint(reading.connection(), range.set())
                    .orElse(Checkpoint.START)
                    .seq();
            SqlFragment byAccount = SqlFragment.of(
                    """
                            select account, currency, balance - coalesce(later, 0) as amount from books.accounts a
                            left join (select account, sum(credit - debit) as later
                                       from (select * from (?) s where day > ? union all ?) s where ? group by account) s using (account)
                            where a.set_name = ? and ? and balance <> coalesce(later, 0) ?""",
                    rows(range),
                    day,
                    SqlFragment.of(sums.entries(
                            range.latestSeq(), tablesSeq, reading.days().zone())),
                    selects("s.account"),
                    range.set(),
                    selects("a.account"),
                    order());
            SqlFragment summed = groups == null
                    ? byAccount
                    : SqlFragment.of(
                            "select min(account) as account, currency, sum(amount) as amount from (?) each group by currency, ?",
                            byAccount,
                            group());
            summed.forEachRow(
                    reading.connection(),
                    row -> consumer.accept(new Balance(
                            row.getString("account"), row.getString("currency"), SqlFragment.whole(row, "amount"))));
        }
    }

    /** What each account was debited and credited in all, from one day to another, both included. */
    public void movements(LocalDate from, LocalDate to, Consumer<Movement> consumer) throws SQLException {
        movements("null::date", from, to, consumer);
    }

    /** The same for each day apart, such as to convert at each day's rate. {@link LocalDate#MIN} is the beginning. */
    public void dailyMovements(LocalDate from, LocalDate to, Consumer<Movement> consumer) throws SQLException {
        movements("day", from, to, consumer);
    }

    private void movements(String dayColumn, LocalDate from, LocalDate to, Consumer<Movement> consumer)
            throws SQLException {
        requireFrom(from);
        for (SeqRange range : reading.stretches()) {
            SqlFragment moved =
                    SqlFragment.of("""
                    select account, currency, ? as day, debit, credit from (?) s join books.accounts using (account)
                    where s.day between ? and ? and ?""", SqlFragment.of(dayColumn), rows(range), from, to, selects("s.account"));
            SqlFragment.of("""
                            select min(account) as account, currency, day, sum(debit) as debit, sum(credit) as credit
                            from (?) moved group by currency, day, ? having sum(debit) <> 0 or sum(credit) <> 0 ?""", moved, group(), order())
                    .forEachRow(
                            reading.connection(),
                            row -> consumer.accept(new Movement(
                                    row.getString("account"),
                                    row.getString("currency"),
                                    row.getObject("day", LocalDate.class),
                                    SqlFragment.whole(row, "debit"),
                                    SqlFragment.whole(row, "credit"))));
        }
    }

    /** The names that start with a prefix are a range, so the ends of all such ranges divide the names into groups. */
    private SqlFragment group() {
        return groups == null
                ? SqlFragment.of("account")
                : SqlFragment.of("""
                        width_bucket(account, array(
                          select bound collate "C" from unnest(?::text[]) prefix, unnest(array[prefix, prefix || ?]) bound order by 1))""", groups.toArray(String[]::new), AFTER_ALL);
    }

    private void requireFrom(LocalDate day) {
        reading.kept().require(day.atStartOfDay(reading.days().zone()).toInstant());
    }

    private SqlFragment selects(String column) {
        SqlFragment selected = reading.selection().on(column);
        return prefixes == null
                ? selected
                : SqlFragment.of("? and " + column + " ^@ any(?)", selected, prefixes.toArray(String[]::new));
    }

    private SqlFragment order() {
        return SqlFragment.of(sorted ? "order by account" : "");
    }

    private SqlFragment rows(SeqRange range) throws SQLException {
        return SqlFragment.of(new DaySums(reading.log(), range.set())
                .upTo(reading.connection(), range.latestSeq(), reading.days().zone()));
    }
}
