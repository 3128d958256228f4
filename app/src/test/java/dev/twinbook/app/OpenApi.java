package dev.twinbook.app;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.JsonSchemaFactory;
import com.networknt.schema.SchemaValidatorsConfig;
import com.networknt.schema.SpecVersion;
import dev.twinbook.schemas.json.Json;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** The OpenAPI document that the shared sandbox serves, and calls that are held to it. */
final class OpenApi {
    static final String FILE = "app/src/main/resources/api/openapi.yaml";

    record Operation(String method, String path, JsonNode spec) {
        String name() {
            return method + " " + path;
        }

        boolean isOn(String port) {
            return !spec.has("servers") || spec.at("/servers/0/variables").has(port);
        }

        boolean matches(String method, String target) {
            return this.method.equals(method) && target.matches(path.replaceAll("\\{\\w+}", "[^/?]+") + "(\\?.*)?");
        }
    }

    private static final HttpClient HTTP = HttpClient.newHttpClient();
    private static final JsonSchemaFactory SCHEMAS = JsonSchemaFactory.getInstance(SpecVersion.VersionFlag.V202012);
    private static final SchemaValidatorsConfig WITH_FORMATS =
            SchemaValidatorsConfig.builder().formatAssertionsEnabled(true).build();

    final JsonNode document = Twinbook.api().get("/openapi.json").orFail();
    final List<Operation> operations = new ArrayList<>();

    OpenApi() {
        for (Map.Entry<String, JsonNode> path : document.get("paths").properties()) {
            for (Map.Entry<String, JsonNode> method : path.getValue().properties()) {
                operations.add(
                        new Operation(method.getKey().toUpperCase(Locale.ROOT), path.getKey(), method.getValue()));
            }
        }
        // Users must expect new fields. Here, one that the document lacks is a fault.
        document.findParents("properties").forEach(OpenApi::closeAll);
    }

    private static void closeAll(JsonNode schema) {
        ((ObjectNode) schema).putIfAbsent("additionalProperties", Json.MAPPER.valueToTree(false));
        schema.get("properties").findParents("properties").forEach(OpenApi::closeAll);
    }

    static String url(String port) {
        return Twinbook.up()
                .city("local")
                .at(port.equals("admin") ? "/admin/0" : "/http/0")
                .asText();
    }

    /** Makes a call that must get this status, with an answer that fits. Gives its last, or only, JSON value. */
    JsonNode call(int status, String call, String body) {
        return call(status, call, body, Twinbook.up().token());
    }

    JsonNode call(int status, String call, String body, String token) {
        String[] words = call.split(" ", 2);
        Operation operation = operations.stream()
                .filter(candidate -> candidate.matches(words[0], words[1]))
                .min(Comparator.comparing(Operation::path))
                .orElseThrow();
        HttpResponse<String> response = HTTP.sendAsync(
                        HttpRequest.newBuilder(
                                        URI.create(url(operation.isOn("admin") ? "admin" : "payments") + words[1]))
                                .header("Authorization", "Bearer " + token)
                                .method(words[0], HttpRequest.BodyPublishers.ofString(body))
                                .build(),
                        HttpResponse.BodyHandlers.ofString())
                .join();
        assertThat(response.statusCode())
                .as("%s gave %s", call, response.body())
                .isEqualTo(status);
        if (status < 300) {
            checkRequest(operation, words[1], body);
        }
        return checkAnswer(operation, response);
    }

    private void checkRequest(Operation operation, String target, String body) {
        List<String> described = parameters(operation).stream()
                .map(parameter -> parameter.path("name").asText())
                .toList();
        assertThat(Stream.of(target.split("[?&]")).skip(1).map(pair -> pair.replaceFirst("=.*", "")))
                .as("the parameters of %s in %s", operation.name(), FILE)
                .allMatch(described::contains);
        JsonNode schema = operation.spec().path("requestBody").findPath("schema");
        boolean leftOut =
                body.isEmpty() && !operation.spec().at("/requestBody/required").asBoolean(true);
        if (!schema.isMissingNode() && !leftOut) {
            assertFits(schema, Json.read(body, JsonNode.class), "the request of " + operation.name());
        }
    }

    private JsonNode checkAnswer(Operation operation, HttpResponse<String> response) {
        int status = response.statusCode();
        JsonNode responses = operation.spec().path("responses");
        String key = status < 400 || responses.has("" + status) ? "" + status : "default";
        JsonNode content = resolve(responses.path(key)).path("content");
        String type = response.headers().firstValue("content-type").orElse("").replaceFirst(";.*", "");
        assertThat(content.has(type) || content.has("*/*"))
                .as("add the response %d with %s to %s in %s", status, type, operation.name(), FILE)
                .isTrue();
        JsonNode last = Json.MAPPER.missingNode();
        if (content.path(type).has("schema")) {
            for (String value :
                    type.endsWith("ndjson") ? response.body().lines().toList() : List.of(response.body())) {
                last = Json.read(value, JsonNode.class);
                assertFits(content.path(type).get("schema"), last, "the answer to " + operation.name());
            }
        }
        return last;
    }

    private void assertFits(JsonNode schema, JsonNode value, String what) {
        assertThat(faults(schema, value))
                .as("mend %s, as %s does not fit it: %s", FILE, what, value)
                .isEmpty();
    }

    List<String> faults(JsonNode schema, JsonNode value) {
        ObjectNode root = schema.deepCopy();
        root.set("components", document.get("components"));
        return SCHEMAS.getSchema(root, WITH_FORMATS).validate(value).stream()
                .map(Object::toString)
                .toList();
    }

    List<JsonNode> parameters(Operation operation) {
        return operation
                .spec()
                .path("parameters")
                .valueStream()
                .map(this::resolve)
                .toList();
    }

    JsonNode resolve(JsonNode node) {
        return node.has("$ref") ? document.at(node.get("$ref").asText().substring(1)) : node;
    }
}
