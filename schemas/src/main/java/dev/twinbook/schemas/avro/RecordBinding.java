package dev.twinbook.schemas.avro;

import java.io.IOException;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.apache.avro.Schema;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.BinaryEncoder;

/** Binds a Java record to an Avro record, field by field. Avro's own generated classes would be mutable. */
final class RecordBinding implements Binding {
    private final Binding[] fields;
    private final MethodHandle[] accessors;
    private final MethodHandle constructor;

    RecordBinding(Class<?> type, Schema schema) {
        RecordComponent[] components = type.getRecordComponents();
        requireSameFields(components, schema);
        fields = new Binding[components.length];
        accessors = new MethodHandle[components.length];
        Class<?>[] types = new Class<?>[components.length];
        try {
            for (int i = 0; i < components.length; i++) {
                types[i] = components[i].getType();
                fields[i] = Bindings.of(
                        components[i].getGenericType(),
                        schema.getFields().get(i).schema());
                accessors[i] = MethodHandles.publicLookup()
                        .unreflect(components[i].getAccessor())
                        .asType(MethodType.genericMethodType(1));
            }
            constructor = MethodHandles.publicLookup()
                    .unreflectConstructor(type.getConstructor(types))
                    .asType(MethodType.genericMethodType(types.length))
                    .asSpreader(Object[].class, types.length);
        } catch (ReflectiveOperationException e) {
            throw new IllegalArgumentException(type + " is not a public record", e);
        }
    }

    private static void requireSameFields(RecordComponent[] components, Schema schema) {
        List<String> inJava = Arrays.stream(components)
                .map(component -> component.getName().toLowerCase(Locale.ROOT))
                .toList();
        List<String> inAvro = schema.getFields().stream()
                .map(field -> field.name().replace("_", ""))
                .toList();
        if (!inJava.equals(inAvro)) {
            throw new IllegalArgumentException(schema.getName() + " has " + inAvro + " but its record has " + inJava);
        }
    }

    @Override
    public void write(Object value, BinaryEncoder out) throws IOException {
        try {
            for (int i = 0; i < fields.length; i++) {
                fields[i].write((Object) accessors[i].invokeExact(value), out);
            }
        } catch (IOException | RuntimeException | Error e) {
            throw e;
        } catch (Throwable e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public Object read(BinaryDecoder in) throws IOException {
        Object[] values = new Object[fields.length];
        for (int i = 0; i < fields.length; i++) {
            values[i] = fields[i].read(in);
        }
        try {
            return (Object) constructor.invokeExact(values);
        } catch (RuntimeException | Error e) {
            throw e;
        } catch (Throwable e) {
            throw new IllegalStateException(e);
        }
    }
}
