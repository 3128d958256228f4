package dev.twinbook.gateway.kafka;

import dev.twinbook.gateway.access.Identity;
import dev.twinbook.gateway.access.Scope;
import dev.twinbook.ledger.command.CommandReader;
import dev.twinbook.ledger.command.InvalidException;
import dev.twinbook.ledger.rules.Command;
import dev.twinbook.schemas.command.CommandMessage;
import dev.twinbook.schemas.registry.CommandDecoder;
import dev.twinbook.schemas.registry.MalformedValueException;
import dev.twinbook.schemas.reply.Reason;
import dev.twinbook.schemas.reply.Reply;
import java.util.Objects;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Header;

/** Tells well-formed commands from the rest, and answers the rest. */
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
     * @throws RegistryOutage before it has done anything with the record
     */
    void sort(ConsumerRecord<byte[], byte[]> record, Consumer<DecodedCommand> taker) {
        String cause = null;
        try {
            Header schemaId = record.headers().lastHeader(CommandDecoder.SCHEMA_ID_HEADER);
            for (CommandMessage message : decoder.decode(record.value(), schemaId == null ? null : schemaId.value())) {
                try {
                    take(new DecodedCommand(reader.read(message), message.fields(), record), taker);
                } catch (InvalidException e) {
                    outbox.reply(CommandReader.invalid(message, e));
                    cause = Objects.requireNonNullElse(cause, e.getMessage());
                }
            }
        } catch (MalformedValueException e) {
            cause = e.getMessage();
        }
        if (cause != null) {
            outbox.deadLetter(record, cause);
        }
    }

    private void take(DecodedCommand taken, Consumer<DecodedCommand> taker) {
        if (identity.has(Scope.WRITE)) {
            taker.accept(taken);
        } else {
            Command command = taken.command();
            outbox.reply(Reply.refused(
                    command.id(), command.set(), Reason.FORBIDDEN, "the Kafka identity lacks the write scope"));
        }
    }
}
