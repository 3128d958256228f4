package dev.twinbook.app.config;

import dev.twinbook.app.Failure;
import java.io.StringReader;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;

/**
 * Fills records from YAML, with each component's name in snake_case as its key. A key may be left out if it has a
 * {@link Default}, is {@link Nullable}, or is a collection.
 *
 * <p>Jackson's binding would give misleading errors: it reports an unknown key at the line where the record ends, and
 * only after the record was built, so a misspelt key is reported as a missing one.
 */
final class RecordBinder {
    private final Path file;
    private final Scalars scalars;

    RecordBinder(Path file, Scalars scalars) {
        this.file = file;
        this.scalars = scalars;
    }

    <T> T bind(Node document, Class<T> type) {
        return type.cast(value(document, type, ""));
    }

    private Object value(Node node, Type type, String key) {
        if (type instanceof ParameterizedType generic) {
            Type[] arguments = generic.getActualTypeArguments();
            if (generic.getRawType().equals(Map.class)) {
                Map<String, Object> map = new LinkedHashMap<>();
                entries(node, key).forEach((name, item) -> map.put(name, value(item, arguments[1], below(key, name))));
                return Collections.unmodifiableMap(map);
            }
            List<Object> items = items(node, arguments[0], key);
            return generic.getRawType().equals(Set.class) ? Set.copyOf(items) : List.copyOf(items);
        }
        Class<?> plain = (Class<?>) type;
        if (!scalars.reads(plain)) {
            return record(node, plain, key);
        }
        if (!(node instanceof ScalarNode scalar)) {
            throw fault(node, key + " must be a single value");
        }
        try {
            return scalars.read(scalar.getValue(), plain);
        } catch (IllegalArgumentException e) {
            throw fault(node, key + " " + e.getMessage());
        }
    }

    private List<Object> items(Node node, Type type, String key) {
        if (!(node instanceof SequenceNode sequence)) {
            throw fault(node, key + " must be a list");
        }
        List<Object> items = new ArrayList<>();
        for (Node item : sequence.getValue()) {
            items.add(value(item, type, key + "[" + items.size() + "]"));
        }
        return items;
    }

    private Map<String, Node> entries(Node node, String key) {
        if (!(node instanceof MappingNode mapping)) {
            throw fault(node, (key.isEmpty() ? "the file" : key) + " must hold keys and their values");
        }
        Map<String, Node> entries = new LinkedHashMap<>();
        for (NodeTuple entry : mapping.getValue()) {
            if (!(entry.getKeyNode() instanceof ScalarNode name)) {
                throw fault(entry.getKeyNode(), "a key must be plain text");
            }
            if (entries.put(name.getValue(), entry.getValueNode()) != null) {
                throw fault(name, below(key, name.getValue()) + " is given twice");
            }
        }
        return entries;
    }

    private Object record(Node node, Class<?> type, String key) {
        Map<String, Node> given = entries(node, key);
        RecordComponent[] components = type.getRecordComponents();
        List<String> known = Arrays.stream(components).map(RecordBinder::keyOf).toList();
        given.forEach((name, value) -> {
            if (!known.contains(name)) {
                // A missing space after the colon makes the value, perhaps a password, part of the key.
                String shown = name.replaceAll("(?s)[:=].*", ":...");
                throw fault(value, below(key, shown) + " is not a known key; the keys here are " + known);
            }
        });
        @Nullable Object[] values = new Object[components.length];
        for (int i = 0; i < components.length; i++) {
            Node value = given.get(known.get(i));
            String place = below(key, known.get(i));
            values[i] = value == null
                    ? absent(node, components[i], place)
                    : value(value, components[i].getGenericType(), place);
        }
        try {
            Class<?>[] types =
                    Arrays.stream(components).map(RecordComponent::getType).toArray(Class<?>[]::new);
            return type.getDeclaredConstructor(types).newInstance(values);
        } catch (InvocationTargetException e) {
            if (e.getCause() instanceof IllegalArgumentException refusal) {
                throw Failure.usage(file + ": " + below(key, String.valueOf(refusal.getMessage())));
            }
            throw new IllegalStateException(e);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    private @Nullable Object absent(Node parent, RecordComponent component, String key) {
        Default fallback = component.getAnnotation(Default.class);
        if (fallback != null) {
            return value(new Yaml().compose(new StringReader(fallback.value())), component.getGenericType(), key);
        }
        if (component.getAnnotatedType().isAnnotationPresent(Nullable.class)) {
            return null;
        }
        Object empty = Map.of(List.class, List.of(), Set.class, Set.of(), Map.class, Map.of())
                .get(component.getType());
        if (empty == null) {
            throw fault(parent, key + " is missing");
        }
        return empty;
    }

    static String keyOf(RecordComponent component) {
        return component.getName().replaceAll("[A-Z]", "_$0").toLowerCase(Locale.ROOT);
    }

    private static String below(String parent, String name) {
        return parent.isEmpty() ? name : parent + "." + name;
    }

    private Failure fault(Node node, String message) {
        return Failure.usage(file + ", line " + (node.getStartMark().getLine() + 1) + ": " + message);
    }
}
