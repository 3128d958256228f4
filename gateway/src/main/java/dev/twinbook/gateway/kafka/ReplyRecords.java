package dev.twinbook.gateway.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.twinbook.projections.kafka.Topics;
import dev.twinbook.schemas.avro.Schemas;
import dev.twinbook.schemas.registry.SchemaRegistry;
import dev.twinbook.schemas.registry.WireFormat;
import dev.twinbook.schemas.reply.Reply;
import org.apache.kafka.clients.producer.ProducerRecord;

/** How a reply stands on the replies topic, be it the first or the final one that follows {@code pending}. */
record ReplyRecords(int schemaId) {
    public static ReplyRecords registeredIn(SchemaRegistry registry) {
        return new ReplyRecords(registry.register(SchemaRegistry.subjectOf(Topics.REPLIES), Schemas.REPLY));
    }

    /** The reply must have an id. */
    public ProducerRecord<byte[], byte[]> of(Reply reply) {
        return new ProducerRecord<>(
                Topics.REPLIES,
                requireNonNull(reply.id()).getBytes(UTF_8),
                WireFormat.frame(schemaId, Schemas.REPLIES.encode(reply)));
    }
}
