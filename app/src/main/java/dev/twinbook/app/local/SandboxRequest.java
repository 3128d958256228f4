package dev.twinbook.app.local;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.twinbook.app.Failure;
import dev.twinbook.app.client.HttpCalls;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What to do to a running sandbox.
 *
 * @param site a city, or the witness
 * @param part one of its parts or nodes; for a link, the site at its other end; null for all
 * @param oneWay for a link: only the connections that the site opens
 */
public record SandboxRequest(
        Action action, String site, @Nullable String part, boolean oneWay) {
    private static final Duration LIMIT = Duration.ofMinutes(10);

    public enum Action {
        KILL,
        STOP,
        START,
        CUT,
        HEAL,
        ADD
    }

    public SandboxRequest(Action action, String site, @Nullable String part) {
        this(action, site, part, false);
    }

    /** Has the {@code up} that owns the folder carry it out, and waits until it has. */
    public void sendTo(Path folder) {
        SandboxFile sandbox = SandboxFile.read(folder);
        byte[] json = new ObjectMapper().valueToTree(this).toString().getBytes(StandardCharsets.UTF_8);
        HttpCalls.Answer answer;
        try {
            answer = new HttpCalls(List.of(sandbox.control()), sandbox.token(), LIMIT).post("/", json);
        } catch (Failure unreachable) {
            throw Failure.unreachable("the sandbox in " + folder + " is not running; start it with 'twinbook up'");
        }
        answer.orFail();
    }
}
