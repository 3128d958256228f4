package dev.twinbook.finance.imports;

import dev.twinbook.finance.table.TableRow;
import dev.twinbook.ledger.command.CommandReader;
import dev.twinbook.ledger.command.Currencies;
import dev.twinbook.ledger.command.InvalidException;
import dev.twinbook.ledger.command.KnownSets;
import dev.twinbook.ledger.command.TextChecks;
import dev.twinbook.ledger.rules.Leg;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What a file to import holds. */
public abstract class ImportKind {
    final ImportTarget.Settings settings;
    final Currencies currencies;
    private final KnownSets sets;
    private final CommandReader reader;

    ImportKind(ImportTarget.Settings settings) {
        this.settings = settings;
        this.currencies = new Currencies(settings.assets());
        this.sets = new KnownSets() {
            @Override
            public String first() {
                return settings.sets().get(0);
            }

            @Override
            public boolean has(String set) {
                return settings.sets().contains(set);
            }
        };
        this.reader = new CommandReader(sets, currencies);
    }

    abstract String noun();

    abstract List<String> requiredColumns();

    abstract List<String> optionalColumns();

    /** What no two rows may share, such as "the id t-1". */
    abstract String key(TableRow row, ImportColumns columns);

    abstract ImportRow read(TableRow row, ImportColumns columns);

    /** As {@code name@set}. */
    final String account(TableRow row, ImportColumns columns, String column) {
        try {
            return TextChecks.name(column, columns.required(row, column), sets);
        } catch (InvalidException e) {
            throw row.fault(String.valueOf(e.getMessage()));
        }
    }

    final RowCommand command(int line, Map<String, ?> fields) {
        return RowCommand.of(fields, reader, line);
    }

    static Map<String, Object> transfer(String id, Leg leg, LocalDate day) {
        return new HashMap<>(Map.of(
                "id",
                id,
                "type",
                "import_transfer",
                "from",
                leg.from(),
                "to",
                leg.to(),
                "amount",
                leg.amount(),
                "currency",
                leg.currency(),
                "effective_on",
                day.toString()));
    }
}
