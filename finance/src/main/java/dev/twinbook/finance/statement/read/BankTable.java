package dev.twinbook.finance.statement.read;

import dev.twinbook.finance.statement.Statement;
import dev.twinbook.finance.statement.StatementFormat;
import dev.twinbook.finance.table.BadFileException;
import dev.twinbook.finance.table.CurrencyNames;
import dev.twinbook.finance.table.DateAndTime;
import dev.twinbook.finance.table.HeadingKeys;
import dev.twinbook.finance.table.TableHeader;
import dev.twinbook.finance.table.TableRow;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A bank's CSV or XLSX export. */
final class BankTable implements TableLayout {
    private static final Set<String> NOT_BOOKED = Set.copyOf(
            HeadingKeys.list("pending failed declined rejected reverted cancelled canceled void 失败 交易失败 交易关闭 处理中"));

    private final TableHeader header;
    private final Conventions conventions;
    private final StatementDraft statement;
    private final BankAmounts money;
    private final BankTotals totals;
    private final TitleFacts facts;
    private final Map<SectionDraft, RunningBalances> balances = new LinkedHashMap<>();
    private final List<TableRow> totalRows = new ArrayList<>();
    private final int date, time, currency, balance, account, status;
    private final List<Integer> fees;
    private final List<Integer> references;
    private final List<Integer> theirIds;
    private final List<Integer> descriptions;
    private final String defaultCurrency;
    private @Nullable TableRow firstSkipped;

    BankTable(TableHeader header, List<TableRow> titles, Conventions conventions) {
        this.header = header;
        this.conventions = conventions;
        StatementProfile profile = conventions.profile();
        Arrays.stream(BankColumn.values())
                .filter(column -> column != BankColumn.FEE)
                .forEach(column -> column.requireIfNamed(header, profile));
        statement = new StatementDraft(StatementFormat.BANK_TABLE, conventions.currencies());
        money = new BankAmounts(header, conventions);
        totals = new BankTotals(conventions, statement);
        facts = new TitleFacts(titles, conventions);
        date = header.find(BankColumn.DATE.keys(profile));
        time = header.find(BankColumn.TIME.keys(profile));
        currency = header.find(BankColumn.CURRENCY.keys(profile));
        fees = BankColumn.fees(header, profile);
        balance = header.find(BankColumn.BALANCE.keys(profile));
        account = header.find(BankColumn.ACCOUNT.keys(profile));
        status = header.find(BankColumn.STATUS.keys(profile));
        references = header.all(BankColumn.REFERENCE.keys(profile));
        theirIds = header.all(BankColumn.THEIR_ID.keys(profile));
        descriptions = header.all(BankColumn.DESCRIPTION.keys(profile));
        defaultCurrency = defaultCurrency(header.unit(Math.max(money.amount, money.in)));
    }

    private String defaultCurrency(String unit) {
        CurrencyNames names = conventions.currencies();
        String named = Stream.of(names.find(unit), facts.currency(), names.find(header.unit(balance)))
                .filter(code -> code != null && !code.isEmpty())
                .findFirst()
                .orElse("");
        if (!named.isEmpty() || CurrencyNames.fits(unit, names.given())) {
            return named;
        }
        if (unit.equals("元")) {
            return "CNY";
        }
        if (currency < 0 && !names.given().isEmpty()) {
            throw BadFileException.ofCurrency(
                    header.line(), "its amounts are in " + unit + ", and not in " + names.given());
        }
        return "";
    }

    @Override
    public void read(TableRow row) {
        DateAndTime booked = conventions.dates().find(row.dateText(date), row.line());
        if (booked == null) {
            other(row);
            return;
        }
        header.requireNoExtraCells(row);
        String code = currency(row);
        String label = descriptions.isEmpty() ? "" : row.text(descriptions.get(0));
        if (facts.takeBalance(label, row, balance, money)) {
            return;
        }
        if (status >= 0 && NOT_BOOKED.contains(row.text(status).toLowerCase(Locale.ROOT))) {
            statement.note(row.line(), "a row with the status " + row.text(status) + " is not booked, and is left out");
            return;
        }
        EntryDraft entry = new EntryDraft(row.line(), booked);
        if (entry.time == null && time >= 0) {
            entry.time = timeOf(row, booked.date());
        }
        entry.amount = money.read(row, code);
        entry.fee = fee(row, code);
        references.forEach(column -> entry.reference(row.id(column)));
        theirIds.forEach(column -> entry.theirId(row.id(column)));
        descriptions.forEach(column -> entry.describe(row.text(column)));
        SectionDraft section = statement.section(account < 0 ? facts.account() : row.text(account), code);
        statement.add(section, entry);
        if (balance >= 0) {
            balances.computeIfAbsent(section, unseen -> new RunningBalances(section, statement))
                    .add(balanceOf(row, code));
        }
    }

    private long fee(TableRow row, String code) {
        long sum = 0;
        try {
            for (int column : fees) {
                sum = Math.addExact(sum, conventions.amounts().optional(row, column, code));
            }
            return Math.absExact(sum);
        } catch (ArithmeticException e) {
            throw row.fault("the fees are too large");
        }
    }

    private String currency(TableRow row) {
        String name = row.text(currency);
        if (name.isEmpty()) {
            name = conventions.amounts().currencyIn(money.text(row));
        }
        if (name.isEmpty() && defaultCurrency.isEmpty()) {
            facts.requireNoUnknownCurrency();
        }
        return conventions.currencies().codeOrGiven(name.isEmpty() ? defaultCurrency : name, row.line());
    }

    private @Nullable LocalTime timeOf(TableRow row, LocalDate day) {
        LocalTime alone = conventions
                .dates()
                .time(row.isNumber(time) && row.text(time).matches("\\d{5,6}") ? row.text(time) : row.dateText(time));
        DateAndTime dated = alone != null ? null : conventions.dates().find(row.dateText(time), row.line());
        return dated != null && dated.date().equals(day) ? dated.time() : alone;
    }

    /** A masked balance changes no entry, so it only goes unchecked. */
    private @Nullable Long balanceOf(TableRow row, String code) {
        String text = row.text(balance);
        if (!HeadingKeys.hasDigit(text)) {
            return null;
        }
        return conventions.amounts().read(row, balance, code);
    }

    /** A row without a date is a total, a balance or a remark. One that may be an entry is refused. */
    private void other(TableRow row) {
        String label = row.filled().stream()
                .filter(text -> text.chars().anyMatch(Character::isLetter))
                .findFirst()
                .orElse("");
        if (facts.takeBalance(label, row, balance, money)) {
            return;
        }
        boolean undated = row.text(date).isEmpty() || row.text(date).equals(label);
        if (undated && TableRow.isTotal(label)) {
            totalRows.add(row);
            return;
        }
        if (mayBeEntry(row, label)) {
            throw row.text(date).isEmpty()
                    ? row.fault("the row has no date")
                    : conventions.dates().unreadable(row.text(date), row.line());
        }
        firstSkipped = firstSkipped == null ? row : firstSkipped;
        facts.take(row);
        statement.note(
                row.line(), BadFileException.quote(String.join(" ", row.filled())) + " is no entry, and is left out");
    }

    private boolean mayBeEntry(TableRow row, String label) {
        String amount = money.text(row);
        return Character.isDigit(row.first().charAt(0))
                || (HeadingKeys.hasDigit(amount) && !amount.equals(label))
                || (!amount.isEmpty()
                        && row.filled().size() > 2
                        && !row.text(date).isEmpty());
    }

    @Override
    public Statement finish() {
        if (statement.entries() == 0 && firstSkipped != null) {
            throw firstSkipped.fault("no row is understood: this one has no readable date and amount");
        }
        String code = defaultCurrency.isEmpty() ? conventions.currencies().given() : defaultCurrency;
        if (statement.sections().isEmpty() && !code.isEmpty()) {
            statement.section(facts.account(), code);
        }
        if (statement.sections().size() == 1) {
            facts.applyTo(statement.sections().get(0));
            totals.check(totalRows, money);
        } else if (!totalRows.isEmpty() && statement.entries() > 0) {
            statement.note(totalRows.get(0).line(), "totals over several accounts or currencies are not checked");
        }
        balances.values().forEach(RunningBalances::check);
        return statement.build();
    }
}
