package dev.twinbook.app.local;

import java.nio.file.Path;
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
        new ControlClient(folder).post("/", this);
    }
}
