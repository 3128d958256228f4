package dev.twinbook.app.local;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.twinbook.app.Failure;
import dev.twinbook.sandbox.Postgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** {@code sandbox.json}, which tells other programs where a sandbox's parts are. */
public final class SandboxFile {
    static final String NAME = "sandbox.json";

    private static final ObjectMapper JSON = new ObjectMapper();

    private final JsonNode content;

    private SandboxFile(JsonNode content) {
        this.content = content;
    }

    public static SandboxFile read(Path folder) {
        Path file = folder.resolve(NAME);
        try {
            return new SandboxFile(JSON.readTree(Files.readAllBytes(file)));
        } catch (NoSuchFileException e) {
            throw Failure.unreachable(
                    "no sandbox is in " + folder + "; start one with 'twinbook up', or give --dir, --url or --config");
        } catch (IOException e) {
            throw Failure.unreadable(file, e);
        }
    }

    public String token() {
        return content.path("token").asText();
    }

    /** Where {@code up} takes requests to kill and start parts. */
    public String control() {
        return content.path("control").asText();
    }

    /** Where the simulated bank takes control calls and gives statements. */
    public String bank() {
        return content.path("channels").path(LocalBank.CHANNEL).path("url").asText();
    }

    /** The nodes of one city, or of all. */
    public List<String> http(@Nullable String city) {
        JsonNode cities = content.path("cities");
        if (city != null && !cities.has(city)) {
            throw Failure.usage("the sandbox has no city named '" + city + "'");
        }
        List<String> urls = new ArrayList<>();
        for (JsonNode each : city == null ? cities : List.of(cities.get(city))) {
            each.path("http").forEach(url -> urls.add(url.asText()));
        }
        return urls;
    }

    /** The address of the first node's web console. */
    public String console() {
        return content.path("cities").findPath("admin").path(0).asText() + "/";
    }

    /** The description of one city, as the file has it. */
    public JsonNode city(String name) {
        return content.path("cities").path(name);
    }

    public JsonNode witness() {
        return content.path(Sandbox.WITNESS);
    }

    static String text(
            String token, LocalBank bank, String control, List<LocalCity> cities, @Nullable Postgres witness) {
        ObjectNode root = JSON.createObjectNode().put("token", token).put("control", control);
        bank.describe(root);
        if (witness != null) {
            ObjectNode third = root.putObject(Sandbox.WITNESS)
                    .put("postgres", witness.database().uri());
            witness.pids().forEach(third.putArray("pids")::add);
        }
        ObjectNode described = root.putObject("cities");
        cities.forEach(city -> describe(city, described.putObject(city.name)));
        return root.toPrettyString() + "\n";
    }

    private static void describe(LocalCity city, ObjectNode out) {
        ArrayNode http = out.putArray("http");
        ArrayNode admin = out.putArray("admin");
        for (LocalNode node : city.nodes) {
            http.add("http://" + node.http);
            admin.add("http://" + node.admin);
        }
        out.put("postgres", city.postgres.database().uri());
        city.describeKafkaAndRedis(out);
        ObjectNode pids = out.putObject("pids");
        for (SandboxPart part : city.parts()) {
            ArrayNode ids = pids.putArray(part.name().toLowerCase(Locale.ROOT));
            city.servers(part).forEach(server -> server.pids().forEach(ids::add));
        }
    }
}
