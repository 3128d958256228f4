package dev.twinbook.schemas.registry;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.twinbook.schemas.json.Json;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Base64;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Predicate;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** Speaks the REST API of any Confluent-compatible schema registry. */
public final class RegistryClient implements SchemaRegistry {
    public static final String CONTENT_TYPE = "application/vnd.schemaregistry.v1+json";

    private record Response(int status, JsonNode body) {}

    private static final Duration TIMEOUT = Duration.ofSeconds(5);
    private static final int SCHEMA_NOT_FOUND = 40403;

    private final HttpClient http = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .connectTimeout(TIMEOUT)
            .build();
    private final String url;
    private final @Nullable String authorization;

    public RegistryClient(URI url, @Nullable String username, @Nullable String password) {
        this.url = url.toString().replaceAll("/+$", "");
        this.authorization = username == null
                ? null
                : "Basic " + Base64.getEncoder().encodeToString((username + ":" + password).getBytes(UTF_8));
    }

    /** Looks the schema up first, so that a login that may only read is enough once an operator has registered it. */
    @Override
    public int register(String subject, Schema schema) {
        String path = pathOf(subject);
        String body = Json.write(Map.of("schema", schema.toString()));
        Response response = call(path, body);
        if (response.status() == 404) {
            response = call(path + "/versions", body);
        }
        return field(response, "id", JsonNode::isInt).intValue();
    }

    private static String pathOf(String subject) {
        return "/subjects/" + URLEncoder.encode(subject, UTF_8).replace("+", "%20");
    }

    /** Empty if the subject has no version, or its latest is not Avro. */
    public Optional<Schema> latest(String subject) {
        Response response = call(pathOf(subject) + "/versions/latest", null);
        return response.status() == 404 ? Optional.empty() : schemaIn(response);
    }

    @Override
    public Optional<Schema> schema(int id) {
        Response response = call("/schemas/ids/" + id, null);
        // A plain 404 may be a proxy's, and says nothing about the id.
        if (response.body().path("error_code").asInt() == SCHEMA_NOT_FOUND) {
            return Optional.empty();
        }
        return schemaIn(response);
    }

    private Optional<Schema> schemaIn(Response response) {
        String text = field(response, "schema", JsonNode::isTextual).textValue();
        if (!response.body().path("schemaType").asText("AVRO").equals("AVRO")) {
            return Optional.empty();
        }
        try {
            return Optional.of(new Schema.Parser().setValidateDefaults(false).parse(text));
        } catch (RuntimeException e) {
            return Optional.empty();
        }
    }

    private JsonNode field(Response response, String name, Predicate<JsonNode> fits) {
        JsonNode value = response.body().path(name);
        if (response.status() != 200 || !fits.test(value)) {
            String why = response.body().path("message").asText("no " + name);
            throw failure("answered " + response.status() + ": " + why, null);
        }
        return value;
    }

    private Response call(String path, @Nullable String body) {
        HttpRequest.Builder request =
                HttpRequest.newBuilder(URI.create(url + path)).header("Accept", CONTENT_TYPE + ", application/json");
        if (authorization != null) {
            request.header("Authorization", authorization);
        }
        if (body != null) {
            request.header("Content-Type", CONTENT_TYPE).POST(HttpRequest.BodyPublishers.ofString(body));
        }
        // A request's own timeout ends with the headers, and would wait for ever on a stalled body.
        CompletableFuture<HttpResponse<byte[]>> exchange =
                http.sendAsync(request.build(), HttpResponse.BodyHandlers.ofByteArray());
        try {
            return read(exchange.get(TIMEOUT.toMillis(), TimeUnit.MILLISECONDS));
        } catch (ExecutionException | TimeoutException e) {
            throw failure("cannot be reached: " + Objects.requireNonNullElse(e.getCause(), e), e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw failure("was not waited for", e);
        } finally {
            exchange.cancel(true);
        }
    }

    private static Response read(HttpResponse<byte[]> response) {
        try {
            return new Response(response.statusCode(), Json.MAPPER.readTree(response.body()));
        } catch (IOException e) {
            return new Response(response.statusCode(), Json.MAPPER.missingNode());
        }
    }

    private RegistryException failure(String what, @Nullable Throwable cause) {
        return new RegistryException("the schema registry at " + url + " " + what, cause);
    }
}
