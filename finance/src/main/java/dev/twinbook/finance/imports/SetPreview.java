package dev.twinbook.finance.imports;

import static java.util.Objects.requireNonNull;

import dev.twinbook.finance.table.BadFileException;
import dev.twinbook.ledger.rules.Caller;
import dev.twinbook.ledger.rules.Decision;
import dev.twinbook.ledger.rules.DecisionContext;
import dev.twinbook.ledger.rules.IdempotencyRecord;
import dev.twinbook.ledger.rules.LockBooks;
import dev.twinbook.ledger.rules.Rules;
import dev.twinbook.ledger.rules.StateTable;
import dev.twinbook.ledger.rules.StateView;
import dev.twinbook.schemas.EnumNames;
import dev.twinbook.schemas.event.Account;
import dev.twinbook.schemas.event.Event;
import dev.twinbook.schemas.event.Setting;
import dev.twinbook.schemas.reply.Reply;
import dev.twinbook.schemas.reply.Status;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a Set will hold once the rows so far are imported. The ledger's own rules decide each command on it. */
final class SetPreview implements StateView {
    private static final Caller CALLER = Caller.system("import");

    private final ImportTarget target;
    private final DecisionContext context;
    private final Map<String, Account> accounts = new HashMap<>();
    private Map<String, IdempotencyRecord> ids = Map.of();
    private @Nullable Setting periodLock;

    SetPreview(ImportTarget target, String set, ImportTarget.Settings settings) {
        this.target = target;
        long today = LocalDate.ofInstant(settings.now(), settings.zone()).toEpochDay();
        this.context = new DecisionContext(set, 0, 1, settings.now(), today, settings.zone());
    }

    /** Fetches what the rules will read for these rows. */
    void load(List<ImportRow> rows) {
        Set<String> names = new HashSet<>();
        for (RowCommand each :
                rows.stream().flatMap(row -> row.commands().stream()).toList()) {
            each.command().action().prefetch((table, key) -> {
                if (table == StateTable.ACCOUNTS && !accounts.containsKey(key)) {
                    names.add(key);
                }
            });
        }
        ImportTarget.Stored stored = target.lookUp(new ImportTarget.Keys(
                context.set(),
                List.copyOf(names),
                rows.stream().flatMap(row -> row.ids().stream()).toList()));
        stored.accounts().forEach(account -> accounts.put(account.account(), account));
        ids = stored.ids();
        periodLock = stored.periodLock();
    }

    /** @return false if the ledger has accepted the command before; one that awaits an approval is sent again */
    boolean apply(RowCommand command, int line) {
        Decision decision = Rules.decide(this, CALLER, command.command(), context);
        Reply reply = decision.reply();
        if (reply.status() == Status.REJECTED) {
            String why = reply.message() + " (" + EnumNames.of(requireNonNull(reply.reason())) + ")";
            throw new BadFileException(
                    line, reply.duplicate() ? "the id " + command.id() + " was rejected before: " + why : why);
        }
        Event event = decision.event();
        if (event != null) {
            event.accounts().forEach(account -> accounts.put(account.account(), account));
        }
        return event != null || reply.status() == Status.PENDING;
    }

    @Override
    public <T> @Nullable T get(StateTable<T> table, String key) {
        if (table == StateTable.ACCOUNTS) {
            return table.type().cast(accounts.get(key));
        }
        if (table == StateTable.IDEMPOTENCY_RECORDS) {
            return table.type().cast(ids.get(key));
        }
        return table == StateTable.SETTINGS && key.equals(LockBooks.KEY)
                ? table.type().cast(periodLock)
                : null;
    }

    @Override
    public <T> List<T> scan(StateTable<T> table, String from, String to, int limit) {
        throw new UnsupportedOperationException("no imported command scans a table");
    }
}
