package dev.twinbook.ledger.state;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.twinbook.ledger.rules.Table;
import dev.twinbook.schemas.avro.RecordCodec;
import dev.twinbook.schemas.avro.Schemas;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.avro.Schema;
import org.apache.avro.SchemaNormalization;
import org.jspecify.annotations.Nullable;

/** How a table is stored, and how many of its values are kept in memory. */
record Layout<T>(Table<T> table, Schema schema, RecordCodec<T> codec, int cached, boolean scanned) {
    static final List<Layout<?>> ALL = List.of(
            of(Table.ACCOUNTS, Schemas.partOf(Schemas.EVENT, "accounts"), 400_000, false),
            of(Table.ORDERS, Schemas.partOf(Schemas.EVENT, "order"), 0, false),
            of(Table.HOLDS, Schemas.partOf(Schemas.EVENT, "hold"), 0, false),
            of(Table.DOCUMENTS, Schemas.partOf(Schemas.EVENT, "document"), 0, false),
            of(Table.SETTINGS, Schemas.partOf(Schemas.EVENT, "setting"), 0, false),
            of(Table.STEPS, Schemas.partOf(Schemas.EVENT, "steps"), 0, true),
            of(Table.PAST_STEPS, Schemas.partOf(Schemas.EVENT, "steps"), 0, false),
            of(Table.SUBSCRIBERS, Schemas.load(Layout.class, "Subscribers.avsc"), 50_000, false),
            of(
                    Table.NOTICES,
                    Schemas.load(
                            Layout.class,
                            "Notice.avsc",
                            Schemas.partOf(Schemas.EVENT, "order"),
                            Schemas.partOf(Schemas.EVENT, "steps")),
                    0,
                    false),
            of(Table.DUE_NOTICES, Schemas.load(Layout.class, "NoticeLink.avsc"), 0, true),
            of(Table.LAST_NOTICES, Schemas.load(Layout.class, "NoticeLink.avsc"), 0, false),
            of(Table.RECEIPTS, Schemas.load(Layout.class, "Receipt.avsc"), 0, false),
            of(Table.DEADLINES, Schemas.load(Layout.class, "Deadline.avsc"), 0, true));

    /** State that was stored with another layout is thrown away and made again from the log. */
    static final long FINGERPRINT = SchemaNormalization.fingerprint64(ALL.stream()
            .map(layout -> layout.table.letter() + SchemaNormalization.toParsingForm(layout.schema))
            .collect(Collectors.joining())
            .getBytes(UTF_8));

    private static <T> Layout<T> of(Table<T> table, Schema schema, int cached, boolean scanned) {
        return new Layout<>(table, schema, new RecordCodec<>(table.type(), schema), cached, scanned);
    }

    Key key(String name) {
        return Key.of((table.letter() + name).getBytes(UTF_8));
    }

    /** @param held as a {@link Layer} holds it */
    @Nullable
    T valueOf(Object held) {
        if (held instanceof byte[] bytes) {
            return codec.decode(bytes);
        }
        return held == Layer.REMOVED ? null : table.type().cast(held);
    }

    byte @Nullable [] bytesOf(Object held) {
        T value = valueOf(held);
        return value == null ? null : codec.encode(value);
    }
}
