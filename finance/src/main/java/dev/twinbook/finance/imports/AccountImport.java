package dev.twinbook.finance.imports;

import dev.twinbook.finance.table.BadFileException;
import dev.twinbook.finance.table.TableRow;
import dev.twinbook.ledger.rules.FinanceRights;
import dev.twinbook.ledger.rules.IdempotencyRecord;
import dev.twinbook.ledger.rules.Leg;
import dev.twinbook.ledger.rules.Names;
import dev.twinbook.ledger.rules.StateTable;
import dev.twinbook.ledger.rules.StateView;
import dev.twinbook.ledger.rules.SystemAccounts;
import dev.twinbook.schemas.event.Account;
import dev.twinbook.schemas.reply.Status;
import java.math.BigInteger;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Accounts with their opening balances. The commands' ids are made of the account's name, so each is taken once. */
public final class AccountImport extends ImportKind {
    private final LocalDate day;

    public AccountImport(ImportTarget.Settings settings, LocalDate day) {
        super(settings);
        this.day = day;
    }

    @Override
    String noun() {
        return "list of accounts";
    }

    @Override
    List<String> requiredColumns() {
        return List.of("account", "currency");
    }

    @Override
    List<String> optionalColumns() {
        return List.of("opening_balance", "allow_negative", "credit_limit");
    }

    @Override
    String key(TableRow row, ImportColumns columns) {
        return "the account " + account(row, columns, "account");
    }

    @Override
    ImportRow read(TableRow row, ImportColumns columns) {
        int line = row.line();
        String name = account(row, columns, "account");
        String currency = columns.currency(row);
        long balance = columns.amount(row, "opening_balance", currency);
        long credit = columns.amount(row, "credit_limit", currency);
        if (credit < 0) {
            throw row.fault("the credit_limit must not be negative");
        }
        boolean allowNegative = columns.flag(row, "allow_negative");
        Map<String, String> metadata = columns.metadata(row);

        Map<String, Object> open = new HashMap<>(Map.of(
                "id",
                FinanceRights.IMPORT_OPEN + name,
                "type",
                "open_account",
                "account",
                name,
                "currency",
                currency,
                "allow_negative",
                allowNegative,
                "metadata",
                metadata));
        List<RowCommand> commands = new ArrayList<>();
        if (balance != 0) {
            // As part of the command's meaning, the balance is fixed even if a crash keeps it from being posted.
            open.put(
                    "reference",
                    "opening balance " + currencies.major(BigInteger.valueOf(balance), currency) + " on " + day);
            String other = SystemAccounts.opening(currency, Names.setOf(name));
            Leg leg = balance > 0 ? new Leg(other, name, balance, currency) : new Leg(name, other, -balance, currency);
            commands.add(command(line, transfer(openingId(name), leg, day)));
        }
        commands.add(0, command(line, open));
        if (credit != 0) {
            commands.add(command(
                    line,
                    Map.of(
                            "id",
                            FinanceRights.IMPORT_CREDIT + name,
                            "type",
                            "set_limits",
                            "account",
                            name,
                            "credit_limit",
                            credit)));
        }
        Wanted wanted = new Wanted(
                line, name, currency, balance, allowNegative || credit != 0 || !metadata.isEmpty(), commands);
        List<String> ids = Stream.concat(commands.stream().map(RowCommand::id), Stream.of(openingId(name)))
                .distinct()
                .toList();
        return new ImportRow(line, currency, balance, commands, ids, wanted::choose);
    }

    private static String openingId(String account) {
        return "import.opening:" + account;
    }

    /** @param commands the first opens the account */
    private record Wanted(
            int line, String name, String currency, long balance, boolean hasSettings, List<RowCommand> commands) {
        List<RowCommand> choose(StateView state) {
            Account existing = state.get(StateTable.ACCOUNTS, name);
            if (existing == null) {
                return commands;
            }
            IdempotencyRecord opened =
                    state.get(StateTable.IDEMPOTENCY_RECORDS, commands.get(0).id());
            // The opening was rejected if someone else opened the account between an import's check and its sending.
            if (opened != null && opened.status() == Status.ACCEPTED) {
                if (!opened.digest().equals(commands.get(0).command().digest())) {
                    throw fault(
                            "was imported with another opening balance, date, currency, allow_negative or metadata");
                }
                return commands;
            }
            if (!existing.currency().equals(currency)) {
                throw fault("exists in " + existing.currency());
            }
            if (hasSettings) {
                throw fault("was not opened by an import, so its row may give only a currency and an opening balance");
            }
            IdempotencyRecord posted = state.get(StateTable.IDEMPOTENCY_RECORDS, openingId(name));
            boolean fits = posted == null
                    ? balance == 0 || existing.balance() == 0
                    : balance != 0
                            && posted.digest().equals(commands.get(1).command().digest());
            if (!fits) {
                throw fault("exists with another opening balance");
            }
            return commands.subList(1, commands.size());
        }

        private BadFileException fault(String cause) {
            return new BadFileException(line, name + " " + cause);
        }
    }
}
