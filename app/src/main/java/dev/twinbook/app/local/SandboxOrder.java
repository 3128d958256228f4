package dev.twinbook.app.local;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.twinbook.app.Failure;
import dev.twinbook.app.client.Api;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What to do to a city of a running sandbox, or to one part of it. */
public record SandboxOrder(
        Action action, String city, @Nullable Part part) {
    private static final Duration LIMIT = Duration.ofMinutes(10);

    public enum Action {
        KILL,
        START
    }

    /** Has the {@code up} that owns the folder carry it out, and waits until it has. */
    public void sendTo(Path folder) {
        SandboxFile sandbox = SandboxFile.read(folder);
        byte[] json = new ObjectMapper().valueToTree(this).toString().getBytes(StandardCharsets.UTF_8);
        Api.Answer answer;
        try {
            answer = new Api(List.of(sandbox.control()), sandbox.token(), LIMIT).post("/", json);
        } catch (Failure unreachable) {
            throw Failure.unreachable("the sandbox in " + folder + " is not running; start it with 'twinbook up'");
        }
        answer.orFail();
    }

    List<Part> parts() {
        return part == null ? List.of(Part.values()) : List.of(part);
    }
}
