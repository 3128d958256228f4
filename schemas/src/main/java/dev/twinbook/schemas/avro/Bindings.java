package dev.twinbook.schemas.avro;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.twinbook.schemas.EnumNames;
import dev.twinbook.schemas.event.Digest;
import java.io.IOException;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.avro.io.BinaryEncoder;
import org.jspecify.annotations.Nullable;

/** Chooses the binding for each pair of a Java type and an Avro type. */
final class Bindings {
    private Bindings() {}

    static Binding of(Type type, Schema schema) {
        return switch (schema.getType()) {
            case UNION -> new OrNull(of(type, Schemas.withoutNull(schema)));
            case RECORD -> RecordBinding.of((Class<?>) type, schema);
            case ARRAY ->
                new Items(of(((ParameterizedType) type).getActualTypeArguments()[0], schema.getElementType()));
            case STRING ->
                type == String.class ? Scalar.TEXT : type == Duration.class ? Scalar.SPAN : Word.of((Class<?>) type);
            case LONG -> type == Instant.class ? Scalar.TIME : Scalar.NUMBER;
            case INT -> type == LocalDate.class ? Scalar.DATE : Scalar.INDEX;
            case BOOLEAN -> Scalar.FLAG;
            case FIXED -> Scalar.DIGEST;
            case MAP -> new Notes();
            default -> throw new IllegalArgumentException("no binding for " + schema);
        };
    }

    private interface Writer {
        void write(Object value, BinaryEncoder out) throws IOException;
    }

    private interface Reader {
        Object read(AvroInput in) throws IOException;
    }

    private record Scalar(Writer writer, Reader reader) implements Binding {
        static final Scalar TEXT = new Scalar((value, out) -> out.writeString((String) value), AvroInput::readText);
        static final Scalar NUMBER = new Scalar((value, out) -> out.writeLong((Long) value), in -> in.avro.readLong());
        static final Scalar INDEX = new Scalar((value, out) -> out.writeInt((Integer) value), in -> in.avro.readInt());
        static final Scalar FLAG =
                new Scalar((value, out) -> out.writeBoolean((Boolean) value), in -> in.avro.readBoolean());
        static final Scalar TIME = new Scalar(
                (value, out) -> out.writeLong(((Instant) value).toEpochMilli()),
                in -> Instant.ofEpochMilli(in.avro.readLong()));
        static final Scalar DATE = new Scalar(
                (value, out) -> out.writeInt(Math.toIntExact(((LocalDate) value).toEpochDay())),
                in -> LocalDate.ofEpochDay(in.avro.readInt()));
        static final Scalar SPAN =
                new Scalar((value, out) -> out.writeString(value.toString()), in -> Duration.parse(in.readText()));
        static final Scalar DIGEST = new Scalar(Scalar::writeDigest, Scalar::readDigest);

        private static void writeDigest(Object value, BinaryEncoder out) throws IOException {
            Digest digest = (Digest) value;
            out.writeFixed(ByteBuffer.allocate(16)
                    .putLong(digest.high())
                    .putLong(digest.low())
                    .array());
        }

        private static Digest readDigest(AvroInput in) throws IOException {
            ByteBuffer bytes = ByteBuffer.allocate(16);
            in.avro.readFixed(bytes.array());
            return new Digest(bytes.getLong(), bytes.getLong());
        }

        @Override
        public void write(Object value, BinaryEncoder out) throws IOException {
            writer.write(value, out);
        }

        @Override
        public Object read(AvroInput in) throws IOException {
            return reader.read(in);
        }
    }

    private record OrNull(Binding present) implements Binding {
        @Override
        public void write(@Nullable Object value, BinaryEncoder out) throws IOException {
            out.writeIndex(value == null ? 0 : 1);
            if (value != null) {
                present.write(value, out);
            }
        }

        @Override
        public @Nullable Object read(AvroInput in) throws IOException {
            return in.avro.readIndex() == 0 ? null : present.read(in);
        }
    }

    /** An enum travels as a string, so that a new constant breaks nobody's reader. */
    private record Word(Map<String, Object> constants, byte[][] spellings) implements Binding {
        static Word of(Class<?> type) {
            Map<String, Object> constants = new HashMap<>();
            List<byte[]> spellings = new ArrayList<>();
            for (Object constant : type.getEnumConstants()) {
                String word = EnumNames.of((Enum<?>) constant);
                constants.put(word, constant);
                spellings.add(word.getBytes(UTF_8));
            }
            return new Word(constants, spellings.toArray(byte[][]::new));
        }

        @Override
        public void write(Object value, BinaryEncoder out) throws IOException {
            out.writeBytes(spellings[((Enum<?>) value).ordinal()]);
        }

        @Override
        public Object read(AvroInput in) throws IOException {
            String word = in.readText();
            Object constant = constants.get(word);
            if (constant == null) {
                throw new IOException("this version does not know '" + word + "'");
            }
            return constant;
        }
    }

    private record Items(Binding item) implements Binding {
        @Override
        public void write(Object value, BinaryEncoder out) throws IOException {
            List<?> items = (List<?>) value;
            out.setItemCount(items.size());
            for (int i = 0; i < items.size(); i++) {
                item.write(items.get(i), out);
            }
            out.writeArrayEnd();
        }

        @Override
        public Object read(AvroInput in) throws IOException {
            List<@Nullable Object> items = new ArrayList<>(2);
            for (long block = in.avro.readArrayStart(); block > 0; block = in.avro.arrayNext()) {
                for (long i = 0; i < block; i++) {
                    items.add(item.read(in));
                }
            }
            return items;
        }
    }

    private static final class Notes implements Binding {
        @Override
        public void write(Object value, BinaryEncoder out) throws IOException {
            Map<?, ?> notes = (Map<?, ?>) value;
            out.setItemCount(notes.size());
            for (Map.Entry<?, ?> note : notes.entrySet()) {
                out.writeString((String) note.getKey());
                out.writeString((String) note.getValue());
            }
            out.writeMapEnd();
        }

        @Override
        public Object read(AvroInput in) throws IOException {
            Map<String, String> notes = new LinkedHashMap<>();
            for (long block = in.avro.readMapStart(); block > 0; block = in.avro.mapNext()) {
                for (long i = 0; i < block; i++) {
                    notes.put(in.readText(), in.readText());
                }
            }
            return notes;
        }
    }
}
