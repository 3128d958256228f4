package dev.twinbook.app.config;

import static org.assertj.core.api.Assertions.assertThat;

import dev.twinbook.app.Page;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class DocumentedKeysTest {
    private final Scalars scalars = new Scalars(Path.of("twinbook.yaml"), Map.of());
    private final Map<String, Page.Row> unmatched = new HashMap<>();

    @Test
    void theReferenceHasExactlyTheKeysAndTheirDefaults() {
        readKeys("The deployment", "");
        readKeys("A city", "cities.");

        match(Deployment.class, "");

        // The one entry of a map whose name is fixed.
        assertThat(unmatched).containsOnlyKeys("cities.routes.witness");
    }

    /** {@code .b} after {@code x[].a} stands for {@code x.b}, and a word in capitals for any entry of a map. */
    private void readKeys(String heading, String prefix) {
        for (Page.Row row : Page.of("reference/configuration.md").rows(heading)) {
            String parent = "";
            for (String name : row.names()) {
                String key = name.replaceAll("\\[]|\\.[A-Z]+", "");
                key = key.startsWith(".") ? parent + key : prefix + key;
                parent = key.replaceFirst("\\.\\w+$", "");
                unmatched.put(key, row);
            }
        }
    }

    private void match(Class<?> record, String prefix) {
        for (RecordComponent component : record.getRecordComponents()) {
            String key = prefix + RecordBinder.keyOf(component);
            Class<?> type = itemType(component.getGenericType());
            Page.Row row = unmatched.remove(key);
            if (row == null) {
                assertThat(scalars.reads(type)).as("%s has no row", key).isFalse();
                match(type, key + ".");
                continue;
            }
            Default defaultValue = component.getAnnotation(Default.class);
            if (!scalars.reads(type)) {
                assertThat(List.of(type.getRecordComponents()))
                        .map(RecordBinder::keyOf)
                        .as("the keys below %s", key)
                        .allMatch(row.withLinkedPages()::contains);
            } else if (defaultValue != null) {
                assertThat(row.text()).contains("`" + defaultValue.value() + "`");
            }
        }
    }

    private static Class<?> itemType(Type type) {
        if (type instanceof ParameterizedType collection) {
            Type[] arguments = collection.getActualTypeArguments();
            return itemType(arguments[arguments.length - 1]);
        }
        return (Class<?>) type;
    }
}
