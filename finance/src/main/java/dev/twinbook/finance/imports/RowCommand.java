package dev.twinbook.finance.imports;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.twinbook.finance.table.BadFileException;
import dev.twinbook.ledger.command.CommandReader;
import dev.twinbook.ledger.command.InvalidException;
import dev.twinbook.ledger.rules.Command;
import dev.twinbook.schemas.json.CommandJson;
import dev.twinbook.schemas.json.Json;
import dev.twinbook.schemas.json.MalformedJsonException;
import java.util.Map;

/** A command that a row stands for, as it is sent and as the ledger reads it. */
record RowCommand(byte[] json, Command command) {
    static RowCommand of(Map<String, ?> fields, CommandReader reader, int line) {
        byte[] json = Json.write(fields).getBytes(UTF_8);
        try {
            return new RowCommand(
                    json, reader.read(CommandJson.parse(json).commands().get(0)));
        } catch (InvalidException | MalformedJsonException e) {
            throw new BadFileException(line, String.valueOf(e.getMessage()));
        }
    }

    String id() {
        return command.id();
    }
}
