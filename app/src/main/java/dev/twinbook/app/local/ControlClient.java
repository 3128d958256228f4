package dev.twinbook.app.local;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.twinbook.app.Failure;
import dev.twinbook.app.client.HttpCalls;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** Asks the {@code up} that owns a folder to act, and waits until it has. */
public record ControlClient(Path folder) {
    private static final Duration LIMIT = Duration.ofMinutes(10);

    /** @return the ledger's time afterwards */
    public String advance(String duration) {
        return post("/advance", Map.of("duration", duration)).path("time").asText();
    }

    public void reset() {
        post("/reset", Map.of());
    }

    JsonNode post(String path, Object request) {
        SandboxFile sandbox = SandboxFile.read(folder);
        byte[] json = new ObjectMapper().valueToTree(request).toString().getBytes(StandardCharsets.UTF_8);
        HttpCalls.Answer answer;
        try {
            answer = new HttpCalls(List.of(sandbox.control()), sandbox.token(), LIMIT).post(path, json);
        } catch (Failure unreachable) {
            throw Failure.unreachable("the sandbox in " + folder + " is not running; start it with 'twinbook up'");
        }
        return answer.orFail();
    }
}
