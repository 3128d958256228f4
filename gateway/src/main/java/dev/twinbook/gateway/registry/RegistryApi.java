package dev.twinbook.gateway.registry;

import com.fasterxml.jackson.databind.JsonNode;
import dev.twinbook.gateway.access.Scope;
import dev.twinbook.gateway.http.Answer;
import dev.twinbook.gateway.http.Api;
import dev.twinbook.gateway.http.Call;
import dev.twinbook.gateway.http.Endpoint;
import dev.twinbook.gateway.http.HttpRoutes;
import dev.twinbook.gateway.http.Problem;
import dev.twinbook.gateway.registry.BuiltInRegistry.Version;
import dev.twinbook.schemas.json.Json;
import dev.twinbook.schemas.registry.RegistryClient;
import io.vertx.core.http.HttpMethod;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.apache.avro.Schema;

/** The Confluent Schema Registry calls that stock clients make, under {@code /registry}. */
public final class RegistryApi implements Api {
    private static final Map<String, String> CONFIG = Map.of("compatibilityLevel", "BACKWARD");

    private final BuiltInRegistry registry;

    public RegistryApi(BuiltInRegistry registry) {
        this.registry = registry;
    }

    @Override
    public void addTo(HttpRoutes routes) {
        routes.speak("registry", new RegistryDialect());
        routes.byName()
                .post(
                        "/registry/subjects/{subject}/versions",
                        Scope.WRITE,
                        endpoint(call ->
                                Map.of("id", registry.register(call.identity(), call.path("subject"), schema(call)))));
        post(routes, "/subjects/{subject}", this::lookUp);
        post(routes, "/compatibility/subjects/{subject}/versions/{version}", call -> test(version(call), call));
        post(
                routes,
                "/compatibility/subjects/{subject}/versions",
                call -> test(SchemaPolicy.latest(versions(call)), call));
        get(routes, "/subjects", call -> registry.catalog().subjects().keySet());
        get(
                routes,
                "/subjects/{subject}/versions",
                call -> versions(call).stream().map(Version::version).toList());
        get(routes, "/subjects/{subject}/versions/{version}", call -> show(version(call)));
        get(
                routes,
                "/subjects/{subject}/versions/{version}/schema",
                call -> raw(version(call).schema()));
        get(routes, "/schemas/ids/{id}", call -> Map.of("schema", byId(call).toString()));
        get(routes, "/schemas/ids/{id}/schema", call -> raw(byId(call)));
        get(routes, "/schemas/types", call -> List.of("AVRO"));
        get(routes, "/config", call -> CONFIG);
        get(routes, "/config/{subject}", call -> CONFIG);
    }

    private void get(HttpRoutes routes, String path, Function<Call, Object> work) {
        routes.byName().addForAnyToken(HttpMethod.GET, "/registry" + path, endpoint(work));
    }

    private void post(HttpRoutes routes, String path, Function<Call, Object> work) {
        routes.byName().addForAnyToken(HttpMethod.POST, "/registry" + path, endpoint(work));
    }

    private Endpoint endpoint(Function<Call, Object> work) {
        return Endpoint.blocking(call -> {
            try {
                registry.refresh();
                // So that they can be fetched before Kafka has ever been reached.
                SchemaPolicy.OWN.forEach(registry::register);
                return Answer.json(200, RegistryClient.CONTENT_TYPE, work.apply(call));
            } catch (RegistryError error) {
                return error.answer();
            }
        });
    }

    private Object lookUp(Call call) {
        Schema schema = schema(call);
        return show(versions(call).stream()
                .filter(version -> version.schema().equals(schema))
                .findFirst()
                .orElseThrow(() -> new RegistryError(RegistryError.NO_SCHEMA, "the subject has no such schema")));
    }

    private static Object test(Version old, Call call) {
        Optional<String> fault = SchemaPolicy.incompatibility(old, schema(call));
        return Map.of(
                "is_compatible", fault.isEmpty(), "messages", fault.stream().toList());
    }

    private List<Version> versions(Call call) {
        List<Version> versions = registry.versions(registry.catalog(), call.path("subject"));
        if (versions.isEmpty()) {
            throw new RegistryError(RegistryError.NO_SUBJECT, "there is no such subject");
        }
        return versions;
    }

    private Version version(Call call) {
        List<Version> versions = versions(call);
        String wanted = call.path("version");
        if (wanted.equals("latest") || wanted.equals("-1")) {
            return SchemaPolicy.latest(versions);
        }
        return versions.stream()
                .filter(version -> wanted.equals(Integer.toString(version.version())))
                .findFirst()
                .orElseThrow(() -> new RegistryError(RegistryError.NO_VERSION, "the subject has no such version"));
    }

    private Schema byId(Call call) {
        return Optional.of(call.path("id"))
                .filter(id -> id.matches("[0-9]{1,10}") && Long.parseLong(id) <= Integer.MAX_VALUE)
                .flatMap(id -> registry.schema(Integer.parseInt(id)))
                .orElseThrow(() -> new RegistryError(RegistryError.NO_SCHEMA, "no schema has that id"));
    }

    private static Schema schema(Call call) {
        JsonNode request;
        try {
            request = Json.MAPPER.readTree(call.jsonBody());
        } catch (IOException e) {
            throw new Problem(400, "the body is not JSON");
        }
        if (!request.path("schemaType").asText("AVRO").equals("AVRO")
                || !request.path("references").isEmpty()) {
            throw new RegistryError(
                    RegistryError.BAD_SCHEMA, "the built-in registry takes only Avro schemas without references");
        }
        if (!request.path("schema").isTextual()) {
            throw new RegistryError(RegistryError.BAD_SCHEMA, "schema must be a string that holds an Avro schema");
        }
        return SchemaPolicy.parse(request.path("schema").textValue());
    }

    private static Object show(Version version) {
        return Map.of(
                "subject", version.subject(),
                "version", version.version(),
                "id", version.id(),
                "schema", version.schema().toString());
    }

    private static JsonNode raw(Schema schema) {
        return Json.read(schema.toString(), JsonNode.class);
    }
}
