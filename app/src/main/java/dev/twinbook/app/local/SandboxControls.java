package dev.twinbook.app.local;

import java.time.Duration;

/** What the control port can ask of a sandbox. */
interface SandboxControls {
    void obey(SandboxRequest order);

    void advance(Duration by);

    void reset();
}
