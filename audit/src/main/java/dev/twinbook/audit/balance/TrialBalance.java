package dev.twinbook.audit.balance;

import dev.twinbook.audit.cut.Cut;
import dev.twinbook.audit.job.AuditSite;
import dev.twinbook.audit.job.Progress;
import dev.twinbook.audit.job.Waiting;
import dev.twinbook.ledger.UnavailableException;
import dev.twinbook.ledger.command.Currencies;
import dev.twinbook.ledger.log.Database;
import dev.twinbook.ledger.rules.OwnAccounts;
import dev.twinbook.replication.projection.Mark;
import dev.twinbook.replication.sql.ReadTables;
import dev.twinbook.replication.sql.TableAccess;
import dev.twinbook.schemas.event.Account;
import dev.twinbook.schemas.event.Entry;
import dev.twinbook.schemas.event.Event;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigInteger;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Every account's balance at one cut, from the SQL tables. What they hold beyond the cut is taken back by the log. */
public final class TrialBalance {
    /** Amounts are minor units. A balance is credits minus debits. */
    public record Line(
            String account, String currency, int scale, BigInteger debit, BigInteger credit, BigInteger balance) {}

    /** @param inFlight what has left its payer and not yet arrived, which is part of the credits */
    public record Total(
            String currency, int scale, BigInteger debit, BigInteger credit, BigInteger balance, BigInteger inFlight) {
        private Total plus(Line line) {
            return new Total(
                    currency,
                    scale,
                    debit.add(line.debit()),
                    credit.add(line.credit()),
                    balance.add(line.balance()),
                    OwnAccounts.isInTransit(line.account()) ? inFlight.add(line.balance()) : inFlight);
        }
    }

    /** Gets the lines in the order of currency and account. */
    public interface Sheet {
        void begin(Cut cut) throws IOException;

        void line(Line line) throws IOException;

        void end(List<Total> totals, boolean balanced) throws IOException;
    }

    private static final Duration PATIENCE = Duration.ofSeconds(30);
    private static final int FETCHED_TOGETHER = 5_000;

    private final AuditSite site;
    private final Currencies currencies;
    private final Progress progress;

    /** Of accounts that changed after the cut; empty for one that was opened after it. */
    private final Map<String, Optional<Long>> balancesAtCut = new HashMap<>();

    public TrialBalance(AuditSite site, Currencies currencies, Progress progress) {
        this.site = site;
        this.currencies = currencies;
        this.progress = progress;
    }

    /**
     * @return whether each currency sums to zero
     * @throws UnavailableException if the tables stand still before the cut
     */
    public boolean write(Cut cut, Sheet sheet) {
        for (Cut.End end : cut.ofBooks()) {
            TableAccess tables = new TableAccess(site.database(), end.set());
            if (!Waiting.untilReached(
                    "the SQL tables of " + end.set(),
                    () -> seqOf(end.set(), tables.mark()),
                    end.seq(),
                    PATIENCE,
                    progress)) {
                throw lagging(end);
            }
        }
        return new TableAccess(site.database(), site.sets().first()).snapshot((connection, unused) -> {
            for (Cut.End end : cut.ofBooks()) {
                long seq = seqOf(end.set(), ReadTables.mark(connection, end.set()));
                if (seq < end.seq()) {
                    throw lagging(end);
                }
                site.log()
                        .follow(
                                end.set(),
                                cut.end(end.set()),
                                seq,
                                batch -> site.log().batchReader().events(batch).forEach(this::takeBack));
            }
            try {
                return writeLines(connection, cut, sheet);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }

    private long seqOf(String set, Optional<Mark> mark) {
        return mark.filter(found -> site.marks().contains(set, found))
                .orElse(Mark.START)
                .seq();
    }

    private static UnavailableException lagging(Cut.End end) {
        return new UnavailableException("the SQL tables have not reached seq " + end.seq() + " of the Set " + end.set()
                + "; see 'twinbook status'");
    }

    private void takeBack(Event event) {
        for (Entry entry : event.entries()) {
            balancesAtCut.putIfAbsent(
                    entry.account(),
                    entry.version() == 1 ? Optional.empty() : Optional.of(entry.balance() - entry.amount()));
        }
        for (Account account : event.accounts()) {
            balancesAtCut.putIfAbsent(
                    account.account(), account.version() == 1 ? Optional.empty() : Optional.of(account.balance()));
        }
    }

    private boolean writeLines(Connection connection, Cut cut, Sheet sheet) throws SQLException, IOException {
        Map<String, Total> totals = new LinkedHashMap<>();
        try (PreparedStatement query = Database.prepare(
                connection,
                "select account, currency, balance from books.accounts where set_name = any(?) order by currency collate \"C\", account",
                (Object) cut.ofBooks().stream().map(Cut.End::set).toArray(String[]::new))) {
            query.setFetchSize(FETCHED_TOGETHER);
            ResultSet rows = query.executeQuery();
            sheet.begin(cut);
            while (rows.next()) {
                Optional<Long> balance = balancesAtCut.getOrDefault(rows.getString(1), Optional.of(rows.getLong(3)));
                if (balance.isPresent()) {
                    Line line = line(rows.getString(1), rows.getString(2), BigInteger.valueOf(balance.get()));
                    sheet.line(line);
                    totals.put(
                            line.currency(),
                            totals.getOrDefault(line.currency(), nothing(line)).plus(line));
                }
            }
        }
        boolean balanced =
                totals.values().stream().allMatch(total -> total.balance().signum() == 0);
        sheet.end(List.copyOf(totals.values()), balanced);
        return balanced;
    }

    private Line line(String account, String currency, BigInteger balance) {
        return new Line(
                account,
                currency,
                currencies.scale(currency),
                balance.negate().max(BigInteger.ZERO),
                balance.max(BigInteger.ZERO),
                balance);
    }

    private static Total nothing(Line like) {
        return new Total(
                like.currency(), like.scale(), BigInteger.ZERO, BigInteger.ZERO, BigInteger.ZERO, BigInteger.ZERO);
    }
}
