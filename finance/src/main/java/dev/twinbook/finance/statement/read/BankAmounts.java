package dev.twinbook.finance.statement.read;

import dev.twinbook.finance.table.Amounts;
import dev.twinbook.finance.table.BadFileException;
import dev.twinbook.finance.table.HeadingKeys;
import dev.twinbook.finance.table.TableHeader;
import dev.twinbook.finance.table.TableRow;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Finds a bank row's amount: in one signed column, in columns for in and out, or beside a debit or credit mark. */
final class BankAmounts {
    private static final Map<String, String> SIDES = HeadingKeys.table(
            "in", "c cr crdt credit in income incoming deposit 贷 贷方 贷记 收 收入 存入 转入 入账 来账 贷cr 貸",
            "out", "d dr db dbit debit out expense outgoing withdrawal 借 借方 借记 支 付 支出 支取 转出 出账 往账 借dr");
    private static final int MAX_REMEMBERED = 1000;

    private final Conventions conventions;
    private final Map<String, String> sides = new HashMap<>();
    private final int mark;
    private final boolean markIsCertain;
    private final boolean balanced;
    private @Nullable TableRow unmarked;
    private boolean flipped;

    final int amount;
    final int in;
    final int out;

    BankAmounts(TableHeader header, Conventions conventions) {
        this.conventions = conventions;
        Function<BankColumn, Integer> find = column -> header.find(column.keys(conventions.profile()));
        boolean split = find.apply(BankColumn.MONEY_IN) >= 0 && find.apply(BankColumn.MONEY_OUT) >= 0;
        in = split ? find.apply(BankColumn.MONEY_IN) : -1;
        out = split ? find.apply(BankColumn.MONEY_OUT) : -1;
        amount = split ? -1 : find.apply(BankColumn.AMOUNT);
        markIsCertain = find.apply(BankColumn.MARK) >= 0;
        mark = find.apply(markIsCertain ? BankColumn.MARK : BankColumn.TYPE);
        balanced = find.apply(BankColumn.BALANCE) >= 0 && (split || markIsCertain);
    }

    /** The row's amount as written, or empty. */
    String text(TableRow row) {
        int column = amount >= 0 ? amount : Amounts.isBlank(row.text(in)) ? out : in;
        String text = row.text(column);
        return Amounts.isBlank(text) ? "" : text;
    }

    long read(TableRow row, String currency) {
        Amounts amounts = conventions.amounts();
        if (text(row).isEmpty()) {
            throw row.fault("the row has no amount");
        }
        if (amount < 0) {
            long credit = amounts.optional(row, in, currency);
            long debit = amounts.optional(row, out, currency);
            if (credit != 0 && debit != 0) {
                throw row.fault("the row has both money in and money out");
            }
            return credit + conventions.debits().signed(debit, row, balanced);
        }
        long written = amounts.read(row, amount, currency);
        String side = mark < 0 ? "in" : side(row.text(mark));
        if (side.isEmpty() && written != 0 && unmarked == null) {
            unmarked = row;
        }
        long signed = side.equals("out") ? conventions.debits().signed(written, row, balanced) : written;
        flipped |= signed != written;
        if (unmarked != null && (markIsCertain || flipped)) {
            throw unmarked.fault(BadFileException.quote(unmarked.text(mark))
                    + " is no known mark of a debit or a credit;" + " if the amounts are signed, set columns."
                    + (markIsCertain ? "mark" : "type") + " to none in a --profile");
        }
        return signed;
    }

    private String side(String text) {
        if (sides.size() > MAX_REMEMBERED) {
            sides.clear();
        }
        return sides.computeIfAbsent(text, word -> switch (word) {
            case "+" -> "in";
            case "-" -> "out";
            default -> SIDES.getOrDefault(HeadingKeys.key(word), "");
        });
    }
}
