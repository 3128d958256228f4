package dev.twinbook.finance.report;

import dev.twinbook.finance.report.sheet.Sheet;
import dev.twinbook.finance.report.sheet.SheetFormat;
import dev.twinbook.finance.report.sheet.SheetHeading;
import dev.twinbook.finance.report.sheet.SheetRow;
import dev.twinbook.ledger.command.Currencies;
import dev.twinbook.projections.cut.CityBooks;
import dev.twinbook.projections.past.Timeline;
import dev.twinbook.projections.sql.KeptMonths;
import dev.twinbook.projections.sql.TableAccess;
import dev.twinbook.schemas.EnumNames;
import dev.twinbook.schemas.event.Account;
import java.io.OutputStream;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The reports on the books. Calls block, and may throw {@code UnavailableException}. */
public final class Reports {
    /** Which report. */
    public enum Kind {
        TRIAL_BALANCE,
        STATEMENT,
        SETTLEMENT,
        JOURNAL,
        BALANCE_SHEET,
        INCOME_STATEMENT,
        GENERAL_LEDGER;

        /** Whether it always goes by the chart of accounts, and by effective date. */
        public boolean hasLines() {
            return this == BALANCE_SHEET || this == INCOME_STATEMENT || this == GENERAL_LEDGER;
        }

        /** As users spell it. */
        public String title() {
            return EnumNames.of(this).replace('_', '-');
        }

        private Report report(ReportOptions options) {
            if (options.line() != null) {
                return new LineAccounts(options.requiredChart(), options.line(), this == BALANCE_SHEET);
            }
            return switch (this) {
                case TRIAL_BALANCE ->
                    options.chart() == null ? new TrialBalance() : new ChartTrialBalance(options.chart());
                case STATEMENT -> new AccountStatement();
                case SETTLEMENT -> new MerchantSettlement();
                case JOURNAL -> new Journal();
                case BALANCE_SHEET -> new BalanceSheet(options);
                case INCOME_STATEMENT -> new IncomeStatement(options);
                case GENERAL_LEDGER -> new GeneralLedger(options.requiredChart());
            };
        }
    }

    private interface Work<T> {
        T on(ReportSource reading) throws SQLException;
    }

    /** Compiling a query takes longer than most of these run. */
    private static final String SETTINGS = "set local jit = off; set local work_mem = '32MB'";

    private final CityBooks books;
    private final DayCuts calendar;
    private final Currencies currencies;

    public Reports(CityBooks books, DayCuts calendar, Currencies currencies) {
        this.books = books;
        this.calendar = calendar;
        this.currencies = currencies;
    }

    public DayCuts calendar() {
        return calendar;
    }

    /** The account's version in the SQL tables; 0 if they lack it. */
    public long versionOf(String account) {
        return books.database()
                .queryOne("select version from books.accounts where account = ?", row -> row.getLong(1), account)
                .orElse(0L);
    }

    /**
     * A statement's selection must be one account, and a balance sheet's days must have no first one.
     *
     * @throws IllegalArgumentException if a conversion lacks a rate
     */
    public void write(
            Kind kind,
            Period period,
            AccountSelection selection,
            ReportOptions options,
            SheetFormat format,
            OutputStream out) {
        Report report = kind.report(options);
        Days days = period.days();
        SheetHeading heading = new SheetHeading(
                kind.title(),
                report.rows(),
                report.columns(days),
                days.from(),
                days.to(),
                days.zone(),
                period.by(),
                calendar.statedCut(period).ofBooks());
        read(period, selection, reading -> {
            require(kind, report, options, reading);
            boolean hledger = kind == Kind.JOURNAL && format == SheetFormat.TEXT;
            Sheet sheet =
                    hledger ? Journal.beginHledger(reading, heading, options.chart(), out) : format.open(heading, out);
            report.write(reading, sheet);
            sheet.end();
            return true;
        });
    }

    /** Only the totals of each currency. */
    public List<SheetRow> totals(Kind kind, Period period) {
        List<SheetRow> totals = new ArrayList<>();
        return read(period, AccountSelection.ALL, reading -> {
            Report report = kind.report(ReportOptions.NONE);
            require(kind, report, ReportOptions.NONE, reading);
            report.write(reading, new Sheet() {
                @Override
                public void row(SheetRow row) {}

                @Override
                public void total(SheetRow total) {
                    totals.add(total.withoutAccount());
                }

                @Override
                public void end() {}
            });
            return totals;
        });
    }

    /** Whether debits equal credits in each currency at the period's end. */
    public boolean balances(Period period) {
        return read(period, AccountSelection.ALL, reading -> {
            months(reading).fromEnd();
            return TrialBalance.balances(reading);
        });
    }

    /** By account, for accounts of one Set. */
    public Map<String, MerchantDues> dues(Period period, String set, List<MerchantDues.Periods> accounts) {
        return read(period, new AccountSelection(null, List.of(), "", set), reading -> {
            months(reading).fromEnd();
            return MerchantDues.read(reading, accounts);
        });
    }

    /** How many of these accounts the SQL tables hold at that version or a later one. */
    public long countCurrent(List<Account> accounts) {
        return books.database()
                .queryOne(
                        "select count(*) from unnest(?::text[], ?::bigint[]) t(account, version) join books.accounts a on a.account = t.account and a.version >= t.version",
                        row -> row.getLong(1),
                        accounts.stream().map(Account::account).toArray(String[]::new),
                        accounts.stream().mapToLong(Account::version).toArray())
                .orElse(0L);
    }

    /** Reads sums by account, all from one snapshot. The period must be by effective date, and in the ledger's zone. */
    public <T> T sums(Period period, AccountSelection selection, AccountSums.Reader<T> reader) {
        return read(period, selection, reading -> reader.read(new AccountSums(reading, null, false, null)));
    }

    private void require(Kind kind, Report report, ReportOptions options, ReportSource reading) throws SQLException {
        boolean onlyBalances =
                kind == Kind.TRIAL_BALANCE || (kind == Kind.BALANCE_SHEET && options.conversion() == null);
        if (onlyBalances && reading.days().from() == null) {
            months(reading).fromEnd();
        } else {
            months(reading).fromStart();
        }
        if (report instanceof MerchantSettlement) {
            MerchantSettlement.requireRefundedOrders(reading);
        }
    }

    private NeededMonths months(ReportSource reading) {
        return new NeededMonths(new Timeline(books.database()), reading);
    }

    private <T> T read(Period period, AccountSelection selection, Work<T> work) {
        Stream<String> sets = period.latest().ends().keySet().stream().filter(selection::reaches);
        List<SeqRange> stretches =
                sets.map(set -> calendar.stretch(period, set)).toList();
        return new TableAccess(books.database(), books.sets().first()).snapshot((connection, unused) -> {
            try (Statement statement = connection.createStatement()) {
                statement.execute(SETTINGS);
            }
            Set<String> current = new HashSet<>();
            for (SeqRange stretch : stretches) {
                if (calendar.requireTables(connection, stretch) == stretch.end().seq()) {
                    current.add(stretch.set());
                }
            }
            return work.on(new ReportSource(
                    connection,
                    books.log(),
                    period.days(),
                    period.by(),
                    stretches,
                    current,
                    selection,
                    currencies,
                    KeptMonths.read(connection)));
        });
    }
}
