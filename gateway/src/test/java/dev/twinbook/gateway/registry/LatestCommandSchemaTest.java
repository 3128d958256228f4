package dev.twinbook.gateway.registry;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.twinbook.schemas.avro.Schemas;
import dev.twinbook.schemas.json.Json;
import dev.twinbook.schemas.registry.RegistryClient;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class LatestCommandSchemaTest {
    private static Optional<String> warningFor(int status, String schema) throws IOException {
        HttpServer registry = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        registry.createContext("/subjects/twinbook.commands-value/versions/latest", exchange -> {
            byte[] body = Json.write(Map.of("schema", schema)).getBytes(UTF_8);
            exchange.sendResponseHeaders(status, body.length);
            exchange.getResponseBody().write(body);
            exchange.close();
        });
        registry.start();
        try {
            URI url = URI.create("http://127.0.0.1:" + registry.getAddress().getPort());
            return LatestCommandSchema.warning(new RegistryClient(url, null, null));
        } finally {
            registry.stop(0);
        }
    }

    @Test
    void onlyANarrowLatestSchemaIsWarnedOf() throws IOException {
        String narrow = """
                {"type": "record", "name": "Command", "namespace": "dev.twinbook",
                 "fields": [{"name": "id", "type": "string"}, {"name": "type", "type": "string"}]}""";

        assertThat(warningFor(200, narrow)).get().asString().contains("twinbook.commands-value", "lose fields");
        assertThat(warningFor(200, Schemas.COMMAND.toString())).isEmpty();
        assertThat(warningFor(404, narrow)).isEmpty();
    }
}
