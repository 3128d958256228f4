package dev.twinbook.ledger.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.twinbook.ledger.rules.Command;
import dev.twinbook.schemas.command.CommandLimits;
import dev.twinbook.schemas.command.CommandMessage;
import dev.twinbook.schemas.json.CommandJson;
import dev.twinbook.schemas.json.Json;
import dev.twinbook.schemas.json.MalformedJsonException;
import dev.twinbook.schemas.reply.Reason;
import dev.twinbook.schemas.reply.Reply;
import java.util.Objects;
import java.util.Set;

/** Checks what arrived, and makes a {@link Command} of it. It is safe to share between threads. */
public final class CommandReader {
    private final KnownSets sets;
    private final Currencies currencies;
    private final KnownChannels channels;

    /** For a deployment without bank channels. */
    public CommandReader(KnownSets sets, Currencies currencies) {
        this(sets, currencies, Set.of());
    }

    public CommandReader(KnownSets sets, Currencies currencies, Set<String> channels) {
        this(sets, currencies, KnownChannels.withLines(channels));
    }

    public CommandReader(KnownSets sets, Currencies currencies, KnownChannels channels) {
        this.channels = channels;
        this.sets = sets;
        this.currencies = currencies;
    }

    public Command read(CommandMessage message) throws InvalidException {
        if (message.fault() != null) {
            throw new InvalidException(message.fault());
        }
        CommandFields in = new CommandFields(message.fields(), "", sets, currencies, CommandDigest.begin());
        return in.command(in.id(), channels);
    }

    /**
     * Reads a command that the product has put together, by the same rules as a client's.
     *
     * @param fields anything whose JSON is one command
     * @throws IllegalArgumentException if it is invalid
     */
    public Command readFields(Object fields) {
        try {
            return read(CommandJson.parse(Json.write(fields).getBytes(UTF_8))
                    .commands()
                    .get(0));
        } catch (InvalidException | MalformedJsonException e) {
            throw new IllegalArgumentException(e.getMessage(), e);
        }
    }

    /** The reply to a message that {@link #read} refused, with its id if that is fit to be repeated. */
    public static Reply invalid(CommandMessage message, InvalidException fault) {
        String id = Objects.toString(message.fields().get("id"), null);
        boolean fit = id != null
                && id.length() <= 2 * CommandLimits.ID
                && UTF_8.newEncoder().canEncode(id);
        // The message may quote a field's name, which can be any text.
        String explanation = new String(fault.getMessage().getBytes(UTF_8), UTF_8);
        return Reply.refused(fit ? id : null, null, Reason.INVALID, explanation)
                .atIndex(BatchFields.memberNamedIn(explanation));
    }
}
