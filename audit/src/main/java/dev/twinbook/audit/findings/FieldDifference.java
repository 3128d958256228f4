package dev.twinbook.audit.findings;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.twinbook.schemas.json.Json;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One field in which two JSON objects differ.
 *
 * @param field such as {@code balance} or {@code parts[0].state}
 * @param found as JSON; null if the field is absent, like {@code expected}
 */
public record FieldDifference(
        String field, @Nullable String found, @Nullable String expected) {
    /** Empty unless both are JSON objects. */
    public static List<FieldDifference> between(@Nullable String found, @Nullable String expected) {
        JsonNode one = parse(found);
        JsonNode other = parse(expected);
        return one.isObject() && other.isObject() ? compare("", one, other).toList() : List.of();
    }

    private static JsonNode parse(@Nullable String text) {
        try {
            return text == null
                    ? MissingNode.getInstance()
                    : Json.MAPPER
                            .reader()
                            .with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                            .readTree(text);
        } catch (JsonProcessingException notJson) {
            return MissingNode.getInstance();
        }
    }

    private static Stream<FieldDifference> compare(String path, JsonNode found, JsonNode expected) {
        if (found.isObject() && expected.isObject()) {
            return Stream.concat(expected.propertyStream(), found.propertyStream())
                    .map(Map.Entry::getKey)
                    .distinct()
                    .flatMap(name ->
                            compare(path.isEmpty() ? name : path + "." + name, found.path(name), expected.path(name)));
        }
        if (found.isArray() && expected.isArray()) {
            return IntStream.range(0, Math.max(found.size(), expected.size()))
                    .boxed()
                    .flatMap(index -> compare(path + "[" + index + "]", found.path(index), expected.path(index)));
        }
        return found.equals(expected)
                ? Stream.empty()
                : Stream.of(new FieldDifference(path, text(found), text(expected)));
    }

    private static @Nullable String text(JsonNode value) {
        return value.isMissingNode() ? null : value.toString();
    }
}
