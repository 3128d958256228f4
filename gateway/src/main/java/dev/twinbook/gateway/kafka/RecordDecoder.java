package dev.twinbook.gateway.kafka;

import dev.twinbook.gateway.access.Identity;
import dev.twinbook.gateway.access.Scope;
import dev.twinbook.ledger.command.CommandReader;
import dev.twinbook.ledger.command.InvalidException;
import dev.twinbook.ledger.command.UnconfirmedSetException;
import dev.twinbook.ledger.rules.Command;
import dev.twinbook.schemas.command.CommandMessage;
import dev.twinbook.schemas.registry.CommandDecoder;
import dev.twinbook.schemas.registry.MalformedValueException;
import dev.twinbook.schemas.reply.Reason;
import dev.twinbook.schemas.reply.Reply;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Header;

/** Decodes a record's commands, and rejects or dead-letters those that are malformed. */
final class RecordDecoder {
    private final CommandDecoder decoder;
    private final CommandReader reader;
    private final Identity identity;
    private final ReplyProducer outbox;

    RecordDecoder(CommandDecoder decoder, CommandReader reader, Identity identity, ReplyProducer outbox) {
        this.decoder = decoder;
        this.reader = reader;
        this.identity = identity;
        this.outbox = outbox;
    }

    /**
     * Passes on a record's well-formed commands.
     *
     * @throws RetryLaterException before it has done anything with the record
     */
    void sort(ConsumerRecord<byte[], byte[]> record, Consumer<DecodedCommand> taker) {
        List<DecodedCommand> commands = new ArrayList<>(1);
        List<Reply> refusals = new ArrayList<>();
        String cause = null;
        try {
            Header schemaId = record.headers().lastHeader(CommandDecoder.SCHEMA_ID_HEADER);
            for (CommandMessage message : decoder.decode(record.value(), schemaId == null ? null : schemaId.value())) {
                try {
                    commands.add(new DecodedCommand(reader.read(message), message.fields(), record));
                } catch (UnconfirmedSetException e) {
                    // Another city may have accepted this very command, so it must not be called invalid.
                    throw new RetryLaterException(e);
                } catch (InvalidException e) {
                    refusals.add(CommandReader.invalid(message, e));
                    cause = Objects.requireNonNullElse(cause, e.getMessage());
                }
            }
        } catch (MalformedValueException e) {
            cause = e.getMessage();
        }
        commands.forEach(command -> take(command, taker));
        refusals.forEach(outbox::reply);
        if (cause != null) {
            outbox.deadLetter(record, cause);
        }
    }

    private void take(DecodedCommand taken, Consumer<DecodedCommand> taker) {
        if (identity.has(Scope.WRITE) || identity.has(Scope.FINANCE)) {
            taker.accept(taken);
        } else {
            Command command = taken.command();
            outbox.reply(Reply.refused(
                    command.id(), command.set(), Reason.FORBIDDEN, "the Kafka identity lacks the write scope"));
        }
    }
}
