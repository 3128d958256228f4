package dev.twinbook.finance.statement.read;

import dev.twinbook.finance.statement.Section;
import dev.twinbook.finance.table.HeadingKeys;
import dev.twinbook.finance.table.TableRow;
import java.math.BigInteger;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Checks a table's total rows against its entries. */
final class BankTotals {
    private static final Pattern PARTIAL = Pattern.compile("sub|page|daily|小计|本日|本页|本月|本年|日合计|count|number|笔数");
    private static final Pattern IN = Pattern.compile("credit|deposit|\\bin\\b|收入|贷方|存入");
    private static final Pattern OUT = Pattern.compile("debit|withdrawal|\\bout\\b|支出|借方|支取");
    private static final Pattern MONEY = Pattern.compile("\\d[\\d,.]*+(?! *笔)");

    private static final int MAX_TOTALS = 8;

    private final Conventions conventions;
    private final StatementDraft statement;

    BankTotals(Conventions conventions, StatementDraft statement) {
        this.conventions = conventions;
        this.statement = statement;
    }

    /** For a statement of one section. */
    void check(List<TableRow> totals, BankAmounts money) {
        Map<String, List<TableRow>> byLabel = totals.stream()
                .filter(row -> !PARTIAL.matcher(label(row)).find())
                .collect(Collectors.groupingBy(BankTotals::label, LinkedHashMap::new, Collectors.toList()));
        for (List<TableRow> rows : byLabel.values()) {
            // A label on several rows, or a great many labels, are the totals of each day or page.
            if (rows.size() > 1 || byLabel.size() > MAX_TOTALS) {
                statement.note(rows.get(0).line(), "a total of part of the table is not checked");
            } else {
                check(rows.get(0), money);
            }
        }
    }

    private void check(TableRow row, BankAmounts money) {
        String label = label(row);
        Section section = statement.sections().get(0).build();
        boolean credits = IN.matcher(label).find();
        if (credits != OUT.matcher(label).find()) {
            checkSide(row, credits, section);
        } else if (money.amount >= 0) {
            checkCell(
                    row,
                    money.amount,
                    "the total",
                    section.moneyIn().subtract(section.moneyOut()),
                    section.moneyIn().add(section.moneyOut()));
        } else if (!agreesAfterReversals(row, money, section)) {
            checkCell(row, money.in, "the total of money in", section.moneyIn(), section.moneyIn());
            checkCell(
                    row,
                    money.out,
                    "the total of money out",
                    section.moneyOut(),
                    section.moneyOut().negate());
        }
    }

    /** A reversal lowers its own column's total, so that only the difference of the two compares with the entries. */
    private boolean agreesAfterReversals(TableRow row, BankAmounts money, Section section) {
        return conventions.debits().hasReversals()
                && isAmount(row, money.in)
                && isAmount(row, money.out)
                && BigInteger.valueOf(read(row, money.in))
                        .subtract(BigInteger.valueOf(read(row, money.out)).abs())
                        .equals(section.moneyIn().subtract(section.moneyOut()));
    }

    /** A row such as "Total debits, 12.00" or "支出合计: 2 笔, 共 12.00 元". */
    private void checkSide(TableRow row, boolean credits, Section section) {
        List<Integer> cells = IntStream.range(0, row.size())
                .filter(column -> isAmount(row, column))
                .boxed()
                .toList();
        List<String> inText = MONEY.matcher(String.join(" ", row.filled()))
                .results()
                .map(found -> found.group())
                .toList();
        if (cells.size() == 1 || inText.size() == 1) {
            long stated = cells.size() == 1
                    ? read(row, cells.get(0))
                    : conventions.amounts().read(inText.get(0), section.currency(), row.line());
            statement.checkSum(
                    row.line(),
                    credits ? "the total of money in" : "the total of money out",
                    Math.abs(stated),
                    credits ? section.moneyIn() : section.moneyOut(),
                    section.currency());
        } else {
            statement.note(row.line(), "a total with several numbers is not checked");
        }
    }

    /** For a processor's report with a total row added. */
    void checkColumns(TableRow row, int gross, int fee, int net) {
        if (statement.sections().size() == 1) {
            Section section = statement.sections().get(0).build();
            BigInteger all = section.movement().add(section.fees());
            checkCell(row, gross, "the gross total", all, all);
            checkCell(row, fee, "the total of fees", section.fees(), section.fees());
            checkCell(row, net, "the net total", section.movement(), section.movement());
        }
    }

    /** @param unsigned what the column adds up to where it has no signs, or other ones */
    private void checkCell(TableRow row, int column, String what, BigInteger found, BigInteger unsigned) {
        if (isAmount(row, column) && !unsigned.equals(BigInteger.valueOf(read(row, column)))) {
            statement.checkSum(
                    row.line(),
                    what,
                    read(row, column),
                    found,
                    statement.sections().get(0).currency);
        }
    }

    private long read(TableRow row, int column) {
        return conventions.amounts().read(row, column, statement.sections().get(0).currency);
    }

    private static boolean isAmount(TableRow row, int column) {
        String text = row.text(column);
        return HeadingKeys.hasDigit(text)
                && text.chars().filter(Character::isLetter).count() <= 3
                && !text.contains("笔")
                && !TableRow.isTotal(text)
                && !text.startsWith("=");
    }

    private static String label(TableRow row) {
        return row.filled().stream()
                .filter(TableRow::isTotal)
                .findFirst()
                .orElse("")
                .toLowerCase(Locale.ROOT);
    }
}
