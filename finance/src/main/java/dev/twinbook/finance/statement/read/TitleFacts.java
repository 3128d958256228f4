package dev.twinbook.finance.statement.read;

import dev.twinbook.finance.table.BadFileException;
import dev.twinbook.finance.table.DateAndTime;
import dev.twinbook.finance.table.DateOrder;
import dev.twinbook.finance.table.Dates;
import dev.twinbook.finance.table.HeadingKeys;
import dev.twinbook.finance.table.TableRow;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the rows around a table say of it: the account, the currency, the period and the balances. */
final class TitleFacts {
    private static final Pattern PAIR = Pattern.compile("([^:]{1,40}):\\s*+\\[?(.*?)]?", Pattern.DOTALL);
    private static final Pattern ACCOUNT = Pattern.compile("account(number|no)?|iban|(查询|银行)?账号|账户|卡号");
    private static final Pattern CURRENCY = Pattern.compile("(account)?currency|ccy|币种|币别|货币");
    private static final Pattern CODE = Pattern.compile("\\b[A-Z]{3}\\b");
    private static final Pattern PERIOD = Pattern.compile("(statement)?period|daterange|起始日期|起止日期|查询日期|查询期间|期间");
    private static final Pattern DAY = Pattern.compile("\\d{4}[-/.年]?\\d\\d?[-/.月]?\\d\\d?日?( \\d\\d:\\d\\d:\\d\\d)?");
    private static final String AS_OF = "((asof|asat|on|at)?\\d+.*)?";
    private static final Pattern OPENING = Pattern.compile(
            "((opening|beginning|starting|previous)balance|(balance)?broughtforward|balancebf|期初余额|上期余额|承前余额)" + AS_OF);
    private static final Pattern CLOSING =
            Pattern.compile("((closing|ending|final)balance|(balance)?carriedforward|balancecf|期末余额)" + AS_OF);
    private static final Pattern MAY_BE_BALANCE = Pattern.compile("balance|forward|余额", Pattern.CASE_INSENSITIVE);
    private static final int MAX_LABEL_CHARS = 200;

    /** A cell that is read once the table has shown its currency and its decimal mark. */
    private record Cell(TableRow row, int column) {}

    private final Conventions conventions;
    private String account = "";
    private String currency = "";
    private @Nullable Cell unknownCurrency;
    private List<DateAndTime> period = List.of();
    private @Nullable Cell opening;
    private @Nullable Cell closing;

    TitleFacts(List<TableRow> titles, Conventions conventions) {
        this.conventions = conventions;
        titles.forEach(this::take);
    }

    String account() {
        return account;
    }

    String currency() {
        return currency;
    }

    /** Only the user can say what an unknown name means. The account's currency must not stand in for it. */
    void requireNoUnknownCurrency() {
        if (unknownCurrency != null && conventions.profile().currency() == null) {
            TableRow row = unknownCurrency.row();
            throw BadFileException.ofCurrency(
                    row.line(),
                    BadFileException.quote(row.text(unknownCurrency.column()))
                            + " is no known currency; give its code with --currency");
        }
    }

    /** Takes each "label: value", whether in one cell or in two. */
    void take(TableRow row) {
        for (int i = 0; i < row.size(); i++) {
            String text = HeadingKeys.plain(row.text(i));
            if (text.isEmpty() || text.length() > MAX_LABEL_CHARS) {
                continue;
            }
            Matcher pair = PAIR.matcher(text);
            if (pair.matches() && !pair.group(2).isEmpty()) {
                take(
                        HeadingKeys.key(pair.group(1)),
                        new Cell(TableRow.ofText(row.line(), List.of(pair.group(2))), 0),
                        row);
                continue;
            }
            int next = i + 1;
            while (next < row.size() && row.text(next).isEmpty()) {
                next++;
            }
            take(HeadingKeys.key(text), new Cell(row, next), row);
        }
    }

    private void take(String label, Cell cell, TableRow whole) {
        String value = cell.row().text(cell.column());
        boolean numeric = HeadingKeys.hasDigit(value);
        if (account.isEmpty() && numeric && ACCOUNT.matcher(label).matches()) {
            account = value;
        } else if (currency.isEmpty() && CURRENCY.matcher(label).matches()) {
            currency = Stream.concat(
                            Stream.of(value), CODE.matcher(value).results().map(MatchResult::group))
                    .flatMap(name -> Stream.ofNullable(conventions.currencies().find(name)))
                    .findFirst()
                    .orElse("");
            unknownCurrency = currency.isEmpty() && !value.isEmpty() ? cell : null;
        } else if (PERIOD.matcher(label).matches()) {
            period = DAY.matcher(String.join(" ; ", whole.filled()))
                    .results()
                    .flatMap(found -> Stream.ofNullable(new Dates(DateOrder.YMD).find(found.group(), whole.line())))
                    .toList();
        } else if (numeric) {
            takeBalance(label, cell);
        }
    }

    /** Takes a row of the table if its label makes it an opening or a closing balance. */
    boolean takeBalance(String label, TableRow row, int balance, BankAmounts money) {
        if (label.length() > MAX_LABEL_CHARS || !MAY_BE_BALANCE.matcher(label).find()) {
            return false;
        }
        int column = IntStream.of(balance, money.amount, money.in)
                .filter(candidate -> HeadingKeys.hasDigit(row.text(candidate))
                        && !row.text(candidate).equals(label))
                .findFirst()
                .orElse(-1);
        return column >= 0 && takeBalance(HeadingKeys.key(label), new Cell(row, column));
    }

    private boolean takeBalance(String label, Cell cell) {
        if (OPENING.matcher(label).matches()) {
            opening = opening == null ? cell : opening;
            return true;
        }
        if (CLOSING.matcher(label).matches()) {
            closing = cell;
            return true;
        }
        return false;
    }

    void applyTo(SectionDraft section) {
        if (period.size() == 2) {
            section.from = period.get(0).date();
            section.to = period.get(1).lastDay(section.from);
        }
        if (opening != null) {
            section.opening = conventions.amounts().read(opening.row(), opening.column(), section.currency);
        }
        if (closing != null) {
            section.closing = conventions.amounts().read(closing.row(), closing.column(), section.currency);
            section.closingLine = closing.row().line();
        }
    }
}
