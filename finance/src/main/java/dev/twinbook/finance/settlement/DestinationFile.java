package dev.twinbook.finance.settlement;

import dev.twinbook.finance.table.Amounts;
import dev.twinbook.finance.table.TableFile;
import dev.twinbook.finance.table.TableHeader;
import dev.twinbook.finance.table.TableOptions;
import dev.twinbook.finance.table.TableRow;
import dev.twinbook.ledger.command.Currencies;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A user's table of merchants and their destinations.
 *
 * @param ignored the headings that mean nothing here
 */
public record DestinationFile(List<DestinationChange> changes, List<String> ignored) {
    private static final String DESTINATION = "destination iban";
    private static final String KNOWN = "account channel name reserve delay minimum " + DESTINATION;
    private static final TableFile.Headings HEADINGS = new TableFile.Headings(
            "list of destinations",
            "account, and channel, destination or a term",
            header -> header.has("account") && header.all(KNOWN).size() > 1);

    /** Enough for any ISO currency that merchants are paid in. The account's own decimals are checked when it is stored. */
    private static final int SCALE = 3;

    /**
     * @param channel for the rows that name none
     * @throws BadFileException if it cannot be read
     */
    public static DestinationFile read(Path file, @Nullable String channel) throws IOException {
        return TableFile.read(file, HEADINGS, TableOptions.NONE, new Currencies(Map.of()), table -> {
            TableHeader header = table.header();
            List<Integer> known = header.all(KNOWN);
            List<String> ignored = IntStream.range(0, header.size())
                    .filter(column -> !known.contains(column))
                    .mapToObj(header::heading)
                    .filter(heading -> !heading.isEmpty())
                    .toList();
            return new DestinationFile(table.readRows(() -> new Rows(table, channel)).changes, ignored);
        });
    }

    private static final class Rows implements Consumer<TableRow> {
        private final List<DestinationChange> changes = new ArrayList<>();
        private final TableFile table;
        private final @Nullable String defaultChannel;
        private final Map<String, Integer> columns = new HashMap<>();

        Rows(TableFile table, @Nullable String defaultChannel) {
            this.table = table;
            this.defaultChannel = defaultChannel;
        }

        @Override
        public void accept(TableRow row) {
            table.header().requireNoExtraCells(row);
            if (changes.size() == Destinations.MAX_CHANGES) {
                throw row.fault("a file may hold at most " + Destinations.MAX_CHANGES + " destinations");
            }
            String channel = row.text(column("channel"));
            changes.add(new DestinationChange(
                    row.line(),
                    row.id(column("account")),
                    channel.isEmpty() ? defaultChannel : channel,
                    column(DESTINATION) < 0 ? null : row.id(column(DESTINATION)),
                    text(row, "name"),
                    text(row, "reserve"),
                    text(row, "delay"),
                    minimum(row)));
        }

        private @Nullable String minimum(TableRow row) {
            String text = text(row, "minimum");
            if (text == null) {
                return null;
            }
            if (Amounts.isBlank(text) || text.equalsIgnoreCase("none")) {
                return "";
            }
            long amount =
                    table.amounts().read(row, column("minimum"), table.amounts().currencyIn(text), SCALE);
            return BigDecimal.valueOf(amount, SCALE).toPlainString();
        }

        private @Nullable String text(TableRow row, String heading) {
            return column(heading) < 0 ? null : row.text(column(heading));
        }

        private int column(String headings) {
            return columns.computeIfAbsent(headings, table.header()::find);
        }
    }
}
