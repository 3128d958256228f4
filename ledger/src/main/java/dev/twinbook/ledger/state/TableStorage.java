package dev.twinbook.ledger.state;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.twinbook.ledger.rules.StateTable;
import dev.twinbook.schemas.avro.RecordCodec;
import dev.twinbook.schemas.avro.Schemas;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.avro.Schema;
import org.apache.avro.SchemaNormalization;
import org.jspecify.annotations.Nullable;

/** How a table is stored, and how many of its values are kept in memory. */
record TableStorage<T>(StateTable<T> table, Schema schema, RecordCodec<T> codec, int cached, boolean scanned) {
    static final List<TableStorage<?>> ALL = List.of(
            of(StateTable.ACCOUNTS, Schemas.partOf(Schemas.EVENT, "accounts"), 400_000, false),
            of(StateTable.ORDERS, Schemas.partOf(Schemas.EVENT, "order"), 0, false),
            of(
                    StateTable.ORDER_DEBITS,
                    Schemas.load(TableStorage.class, "OrderDebit.avsc", Schemas.partOf(Schemas.EVENT, "part_changes")),
                    0,
                    false),
            of(StateTable.HOLDS, Schemas.partOf(Schemas.EVENT, "hold"), 0, false),
            of(StateTable.DOCUMENTS, Schemas.partOf(Schemas.EVENT, "document"), 0, false),
            of(StateTable.SETTINGS, Schemas.partOf(Schemas.EVENT, "setting"), 0, false),
            of(StateTable.STEPS, Schemas.partOf(Schemas.EVENT, "steps"), 0, true),
            of(StateTable.PAST_STEPS, Schemas.partOf(Schemas.EVENT, "steps"), 0, false),
            of(StateTable.APPROVALS, Schemas.partOf(Schemas.EVENT, "approval"), 0, true),
            of(StateTable.UNAPPROVED, Schemas.partOf(Schemas.EVENT, "approval"), 0, false),
            of(StateTable.SUBSCRIBERS, Schemas.load(TableStorage.class, "Subscribers.avsc"), 50_000, false),
            of(StateTable.NOTIFIED_PREFIXES, Schemas.load(TableStorage.class, "NotifiedPrefixes.avsc"), 1, false),
            of(
                    StateTable.NOTICES,
                    Schemas.load(
                            TableStorage.class,
                            "Notice.avsc",
                            Schemas.partOf(Schemas.EVENT, "entries"),
                            Schemas.partOf(Schemas.EVENT, "order"),
                            Schemas.partOf(Schemas.EVENT, "steps")),
                    0,
                    false),
            of(StateTable.DUE_NOTICES, Schemas.load(TableStorage.class, "NoticeLink.avsc"), 0, true),
            of(StateTable.LAST_NOTICES, Schemas.load(TableStorage.class, "NoticeLink.avsc"), 0, false),
            of(StateTable.IDEMPOTENCY_RECORDS, Schemas.load(TableStorage.class, "Receipt.avsc"), 0, false),
            of(StateTable.DEADLINES, Schemas.load(TableStorage.class, "Deadline.avsc"), 0, true));

    /** State that was stored with another layout is thrown away and made again from the log. */
    static final long FINGERPRINT = SchemaNormalization.fingerprint64(ALL.stream()
            .map(layout -> layout.table.letter() + SchemaNormalization.toParsingForm(layout.schema))
            .collect(Collectors.joining())
            .getBytes(UTF_8));

    private static <T> TableStorage<T> of(StateTable<T> table, Schema schema, int cached, boolean scanned) {
        return new TableStorage<>(table, schema, new RecordCodec<>(table.type(), schema), cached, scanned);
    }

    StateKey key(String name) {
        return StateKey.of((table.letter() + name).getBytes(UTF_8));
    }

    byte[] firstKey() {
        return key("").bytes();
    }

    /** The first key after all of this table's. */
    byte[] endKey() {
        return new byte[] {(byte) (table.letter() + 1)};
    }

    /** @param held as a {@link ChangeLayer} holds it */
    @Nullable
    T valueOf(Object held) {
        if (held instanceof byte[] bytes) {
            return codec.decode(bytes);
        }
        return held == ChangeLayer.REMOVED ? null : table.type().cast(held);
    }

    byte @Nullable [] bytesOf(Object held) {
        T value = valueOf(held);
        return value == null ? null : codec.encode(value);
    }
}
