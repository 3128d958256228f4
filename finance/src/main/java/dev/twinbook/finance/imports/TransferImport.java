package dev.twinbook.finance.imports;

import dev.twinbook.finance.table.TableRow;
import dev.twinbook.ledger.rules.Leg;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;

/** Past transfers. Each row is one command, under the row's id. */
public final class TransferImport extends ImportKind {
    public TransferImport(ImportTarget.Settings settings) {
        super(settings);
    }

    @Override
    String noun() {
        return "list of transfers";
    }

    @Override
    List<String> requiredColumns() {
        return List.of("id", "date", "from", "to", "amount", "currency");
    }

    @Override
    List<String> optionalColumns() {
        return List.of("reference");
    }

    @Override
    String key(TableRow row, ImportColumns columns) {
        return "the id " + columns.required(row, "id");
    }

    @Override
    ImportRow read(TableRow row, ImportColumns columns) {
        String currency = columns.currency(row);
        LocalDate day = columns.date(row, "date", settings.zone());
        long amount = columns.amount(row, "amount", currency);
        if (amount <= 0) {
            throw row.fault("the amount must be above zero; from and to give the direction");
        }
        Leg leg = new Leg(account(row, columns, "from"), account(row, columns, "to"), amount, currency);
        Map<String, Object> fields = transfer(columns.text(row, "id"), leg, day);
        fields.put("metadata", columns.metadata(row));
        String reference = columns.text(row, "reference");
        if (!reference.isEmpty()) {
            fields.put("reference", reference);
        }
        List<RowCommand> commands = List.of(command(row.line(), fields));
        return new ImportRow(
                row.line(), currency, amount, commands, List.of(commands.get(0).id()), state -> commands);
    }
}
