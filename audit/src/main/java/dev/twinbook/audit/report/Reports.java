package dev.twinbook.audit.report;

import dev.twinbook.audit.job.AuditSite;
import dev.twinbook.audit.report.sheet.Heading;
import dev.twinbook.audit.report.sheet.HledgerSheet;
import dev.twinbook.audit.report.sheet.Row;
import dev.twinbook.audit.report.sheet.Sheet;
import dev.twinbook.audit.report.sheet.SheetFormat;
import dev.twinbook.ledger.command.Currencies;
import dev.twinbook.ledger.rules.Names;
import dev.twinbook.replication.sql.TableAccess;
import dev.twinbook.schemas.Spelling;
import java.io.OutputStream;
import java.math.BigInteger;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The reports on the books. Calls block, and may throw {@code UnavailableException}. */
public final class Reports {
    /** Which report. */
    public enum Kind {
        TRIAL_BALANCE,
        STATEMENT,
        SETTLEMENT,
        JOURNAL;

        /** As users spell it. */
        public String title() {
            return Spelling.of(this).replace('_', '-');
        }

        private Report report() {
            return switch (this) {
                case TRIAL_BALANCE -> new TrialBalance();
                case STATEMENT -> new AccountStatement();
                case SETTLEMENT -> new MerchantSettlement();
                case JOURNAL -> new Journal();
            };
        }
    }

    private interface Work<T> {
        T on(Reading reading) throws SQLException;
    }

    /** Compiling a query takes longer than most of these run. */
    private static final String SETTINGS = "set local jit = off; set local work_mem = '32MB'";

    private final AuditSite site;
    private final Calendar calendar;
    private final Currencies currencies;

    public Reports(AuditSite site, Calendar calendar, Currencies currencies) {
        this.site = site;
        this.calendar = calendar;
        this.currencies = currencies;
    }

    public Calendar calendar() {
        return calendar;
    }

    /** The account's version in the SQL tables; 0 if they lack it. */
    public long versionOf(String account) {
        return site.database()
                .queryOne("select version from books.accounts where account = ?", row -> row.getLong(1), account)
                .orElse(0L);
    }

    /** A statement's selection must be one account. */
    public void write(Kind kind, Period period, Selection selection, SheetFormat format, OutputStream out) {
        Report report = kind.report();
        Days days = period.days();
        Heading heading = new Heading(
                kind.title(),
                report.rows(),
                report.columns(days),
                days.from(),
                days.to(),
                days.zone(),
                period.end().ofBooks());
        read(period, selection, reading -> {
            boolean hledger = kind == Kind.JOURNAL && format == SheetFormat.TEXT;
            Sheet sheet = hledger ? new HledgerSheet(heading, out, selection.isPartial()) : format.open(heading, out);
            if (hledger && days.from() != null) {
                Journal.writeOpening(reading, sheet);
            }
            report.write(reading, sheet);
            sheet.end();
            return true;
        });
    }

    /** Only the totals of each currency. */
    public List<Row> totals(Kind kind, Period period) {
        List<Row> totals = new ArrayList<>();
        return read(period, Selection.ALL, reading -> {
            kind.report().write(reading, new Sheet() {
                @Override
                public void row(Row row) {}

                @Override
                public void total(Row total) {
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
        return read(period, Selection.ALL, TrialBalance::balances);
    }

    /** What an account was owed at the period's end, net of the later payouts that the tables hold. */
    public BigInteger unpaid(Period period, String account) {
        return read(period, Selection.of(account), MerchantSettlement::unpaid);
    }

    private <T> T read(Period period, Selection selection, Work<T> work) {
        Stream<String> sets = selection.account() == null
                ? period.end().ends().keySet().stream()
                : Stream.of(Names.setOf(selection.account()));
        List<Stretch> stretches = sets.map(set -> calendar.stretch(period, set)).toList();
        return new TableAccess(site.database(), site.sets().first()).snapshot((connection, unused) -> {
            try (Statement statement = connection.createStatement()) {
                statement.execute(SETTINGS);
            }
            Set<String> current = new HashSet<>();
            for (Stretch stretch : stretches) {
                if (calendar.requireTables(connection, stretch) == stretch.end().seq()) {
                    current.add(stretch.set());
                }
            }
            return work.on(
                    new Reading(connection, site.log(), period.days(), stretches, current, selection, currencies));
        });
    }
}
