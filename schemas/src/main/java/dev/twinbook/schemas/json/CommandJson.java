package dev.twinbook.schemas.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import dev.twinbook.schemas.StrictUtf8;
import dev.twinbook.schemas.command.CommandMessage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntConsumer;

/**
 * The commands of one JSON document: a single one, or an array.
 *
 * @param array whether they came as an array, so that the replies go as one
 */
public record CommandJson(List<CommandMessage> commands, boolean array) {
    public static final int MAX_COMMANDS = 10_000;
    /** Of all batches in an array. A member of 35 bytes may take fifty times that in memory, as its id repeats its batch's. */
    private static final int MAX_MEMBERS = 50_000;

    public static final int MAX_NESTING = 32;

    private static final long BYTES_PER_FACTORY = 4 << 20;
    private static final AtomicLong BYTES_READ = new AtomicLong();
    private static volatile JsonFactory factory = newFactory();

    private static JsonFactory newFactory() {
        return JsonFactory.builder()
                .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
                .streamReadConstraints(StreamReadConstraints.builder()
                        .maxNestingDepth(MAX_NESTING)
                        // An overlong number, key or text is the fault of one command, and must not refuse its
                        // neighbours.
                        .maxNumberLength(Integer.MAX_VALUE)
                        .maxNameLength(Integer.MAX_VALUE)
                        .maxStringLength(Integer.MAX_VALUE)
                        .build())
                .build();
    }

    /** A fault within one command is kept in its message; only bad syntax or a limit refuses the document. */
    public static CommandJson parse(byte[] json) throws MalformedJsonException {
        return parse(json, fields -> {});
    }

    /** @param charge is told how many fields each command has, and may throw to stop the parsing */
    public static CommandJson parse(byte[] json, IntConsumer charge) throws MalformedJsonException {
        requireUtf8(json);
        try (JsonParser in = factory.createParser(json)) {
            JsonToken first = in.nextToken();
            if (first == null) {
                throw new MalformedJsonException("expected a command, but found nothing", false);
            }
            boolean array = first == JsonToken.START_ARRAY;
            List<CommandMessage> commands =
                    array ? readArray(in, charge) : List.of(new CommandParser(in, charge).read());
            if (in.nextToken() != null) {
                throw new MalformedJsonException(
                        "more follows the first value; send several commands as an array", false);
            }
            return new CommandJson(commands, array);
        } catch (JsonProcessingException e) {
            JsonLocation at = e.getLocation();
            String place = at == null ? "" : " at line " + at.getLineNr() + ", column " + at.getColumnNr();
            String cause =
                    e.getOriginalMessage().replaceAll("(?s) \\((start marker|for \\w+ starting) at .*|, from `.*`", "");
            throw new MalformedJsonException("bad JSON" + place + ": " + cause, false);
        } catch (IOException e) {
            throw new MalformedJsonException("bad JSON: " + e.getMessage(), false);
        } finally {
            // A factory keeps thousands of the keys that it has read, however long they are.
            if (BYTES_READ.addAndGet(json.length) > BYTES_PER_FACTORY) {
                BYTES_READ.set(0);
                factory = newFactory();
            }
        }
    }

    private static void requireUtf8(byte[] json) throws MalformedJsonException {
        // By such a zero Jackson would take it for UTF-16 or UTF-32.
        boolean wide = json.length > 1 && (json[0] == 0 || json[1] == 0);
        int fault = wide ? 0 : StrictUtf8.firstFault(json, 0, json.length);
        if (fault >= 0) {
            throw new MalformedJsonException("bad JSON at byte " + (fault + 1) + ": it must be UTF-8", false);
        }
    }

    private static List<CommandMessage> readArray(JsonParser in, IntConsumer charge)
            throws IOException, MalformedJsonException {
        List<CommandMessage> commands = new ArrayList<>();
        int members = 0;
        while (in.nextToken() != JsonToken.END_ARRAY) {
            if (commands.size() == MAX_COMMANDS) {
                throw new MalformedJsonException("an array may hold at most " + MAX_COMMANDS + " commands", true);
            }
            CommandMessage command = new CommandParser(in, charge).read();
            members += command.fields().get("commands") instanceof List<?> batch ? batch.size() : 0;
            if (members > MAX_MEMBERS) {
                throw new MalformedJsonException(
                        "the batches of an array may hold at most " + MAX_MEMBERS + " commands together", true);
            }
            commands.add(command);
        }
        return commands;
    }
}
