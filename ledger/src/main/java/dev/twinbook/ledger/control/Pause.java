package dev.twinbook.ledger.control;

import dev.twinbook.ledger.rules.Caller;
import dev.twinbook.ledger.rules.PutSetting;
import dev.twinbook.schemas.json.Json;
import java.time.Instant;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Whether outward calls and settlement wait for an operator. A backup cannot know of later payouts, so every restore
 * pauses them.
 *
 * @param by the name of the token that resumed them
 */
public record Pause(
        boolean paused,
        @Nullable Instant since,
        @Nullable String reason,
        @Nullable String by) {

    public static final String KEY = "pause";

    public static Pause in(ControlView view) {
        return view.get(KEY, Pause.class).orElse(new Pause(false, null, null, null));
    }

    /** True while paused. It is cheap enough to ask before every call. */
    public static BooleanSupplier gate(ControlView view) {
        return () -> in(view).paused();
    }

    public static PutSetting begin(Instant now, String reason) {
        return new PutSetting(KEY, Json.write(new Pause(true, now, reason, null)), null);
    }

    /** Changes nothing unless it is paused. */
    public static void resume(ControlWriter control, Caller caller, Instant now, String reason) {
        Pause resumed = new Pause(false, now, reason, caller.origin().token());
        control.update(caller, KEY, Pause.class, stored -> stored.map(old -> old.paused ? resumed : old));
    }
}
