package dev.twinbook.schemas.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.twinbook.schemas.EnumNames;
import dev.twinbook.schemas.reply.Reply;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;

/** Writes replies as JSON. {@link Json} reads them. */
public final class ReplyJson {
    private static final JsonFactory FACTORY = new JsonFactory();
    private static final int DEFAULT_BYTES = 112;

    private ReplyJson() {}

    public static byte[] one(Reply reply) {
        return write(List.of(reply), false);
    }

    public static byte[] array(List<Reply> replies) {
        return write(replies, true);
    }

    private static byte[] write(List<Reply> replies, boolean asArray) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream(DEFAULT_BYTES * replies.size());
        try (JsonGenerator out = FACTORY.createGenerator(bytes)) {
            if (asArray) {
                out.writeStartArray();
            }
            for (Reply reply : replies) {
                write(reply, out);
            }
            if (asArray) {
                out.writeEndArray();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    private static void write(Reply reply, JsonGenerator out) throws IOException {
        out.writeStartObject();
        out.writeStringField("id", reply.id());
        out.writeStringField("status", EnumNames.of(reply.status()));
        if (reply.set() != null) {
            out.writeStringField("set", reply.set());
        }
        if (reply.seq() != null) {
            out.writeNumberField("seq", reply.seq());
        }
        if (reply.reason() != null) {
            out.writeStringField("reason", EnumNames.of(reply.reason()));
            out.writeStringField("message", reply.message());
        }
        if (reply.amount() != null) {
            out.writeNumberField("amount", reply.amount());
        }
        if (reply.index() != null) {
            out.writeNumberField("index", reply.index());
        }
        if (reply.duplicate()) {
            out.writeBooleanField("duplicate", true);
        }
        out.writeEndObject();
    }
}
