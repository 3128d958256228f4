package dev.twinbook.admin.finance;

import static java.util.Objects.requireNonNullElse;

import dev.twinbook.finance.table.BadFileException;
import dev.twinbook.finance.table.DateOrder;
import dev.twinbook.finance.table.DecimalMark;
import dev.twinbook.finance.table.TableFile;
import dev.twinbook.finance.table.TableOptions;
import dev.twinbook.finance.table.TablePreview;
import dev.twinbook.gateway.api.Parameters;
import dev.twinbook.gateway.http.Call;
import dev.twinbook.gateway.http.Problem;
import dev.twinbook.ledger.command.Currencies;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.function.IOFunction;

/** A user's file that is the body of a request. A bad file is a 400, which calls it by the parameter {@code name}. */
record Upload(Call call) {

    static final int MAX_BYTES = 8 << 20;

    static final List<String> TABLE_PARAMETERS =
            List.of("name", "encoding", "date_order", "decimal_mark", "sheet", "member");

    /** The sheets of a workbook take several times the room of the same rows as CSV. */
    private static final int MAX_UNPACKED_TABLE_BYTES = 4 * MAX_BYTES;

    String name() {
        return requireNonNullElse(call.query("name"), "an upload");
    }

    TableOptions options() {
        return new TableOptions(
                call.query("encoding"),
                Parameters.constant(call, "date_order", DateOrder.class),
                Parameters.constant(call, "decimal_mark", DecimalMark.class),
                call.query("sheet"),
                call.query("member"));
    }

    <T> T readTable(TableFile.Headings headings, Currencies currencies, IOFunction<TableFile, T> reader) {
        requireSmall(headings.noun());
        return read(file -> TableFile.read(file, MAX_UNPACKED_TABLE_BYTES, headings, options(), currencies, reader));
    }

    TablePreview preview() {
        requireSmall("table");
        return read(file -> TablePreview.read(file, options(), MAX_UNPACKED_TABLE_BYTES));
    }

    private void requireSmall(String noun) {
        if (call.body().length > MAX_BYTES) {
            throw new Problem(413, "a " + noun + " may be at most " + MAX_BYTES + " bytes");
        }
    }

    <T> T read(IOFunction<Path, T> reader) {
        try {
            Path file = Files.createTempFile("twinbook-upload", null);
            try {
                Files.write(file, call.body());
                return reader.apply(file);
            } catch (BadFileException e) {
                throw new Problem(400, String.valueOf(e.in(name()).getMessage()));
            } finally {
                Files.delete(file);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
