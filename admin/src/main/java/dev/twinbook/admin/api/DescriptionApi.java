package dev.twinbook.admin.api;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.twinbook.gateway.http.Answer;
import dev.twinbook.gateway.http.Api;
import dev.twinbook.gateway.http.Endpoint;
import dev.twinbook.gateway.http.HttpRoutes;
import dev.twinbook.schemas.avro.Schemas;
import dev.twinbook.schemas.json.Json;
import io.vertx.core.http.HttpMethod;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.apache.avro.Schema;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.constructor.SafeConstructor;

/** Serves the OpenAPI and AsyncAPI documents as JSON that refers to no other file. */
public final class DescriptionApi implements Api {
    private static final int MAX_ALIASES = 1_000;

    private final Map<String, Answer> answers = new ConcurrentHashMap<>();
    private final Function<String, InputStream> files;

    /** @param files opens a document by its name, such as {@code openapi.yaml} */
    public DescriptionApi(Function<String, InputStream> files) {
        this.files = files;
    }

    @Override
    public void addTo(HttpRoutes routes) {
        for (String name : List.of("openapi", "asyncapi")) {
            Endpoint endpoint = Endpoint.blocking(call -> answers.computeIfAbsent(name, this::load));
            routes.byName().addForAnyToken(HttpMethod.GET, "/" + name + ".json", endpoint);
        }
    }

    private Answer load(String name) {
        LoaderOptions options = new LoaderOptions();
        options.setMaxAliasesForCollections(MAX_ALIASES);
        options.setAllowDuplicateKeys(false);
        try (InputStream yaml = files.apply(name + ".yaml")) {
            JsonNode document = Json.MAPPER.valueToTree(new Yaml(new SafeConstructor(options)).load(yaml));
            document.findParents("schemaFormat").forEach(DescriptionApi::inlineAvro);
            return Answer.json(document);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void inlineAvro(JsonNode payload) {
        String file = payload.path("schema").path("$ref").asText();
        for (Schema schema : List.of(Schemas.COMMAND, Schemas.REPLY, Schemas.EVENT)) {
            if (file.endsWith("/" + schema.getName() + ".avsc")) {
                ((ObjectNode) payload).set("schema", Json.read(schema.toString(), JsonNode.class));
            }
        }
    }
}
