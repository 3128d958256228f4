package dev.twinbook.ledger.control;

import dev.twinbook.ledger.rules.PutSetting;

/** How often the books have been restored. It is the version of a setting that only a restore writes. */
public final class RestoreCount {
    private static final String KEY = "restores";

    private RestoreCount() {}

    public static long in(ControlView view) {
        return view.setting(KEY).version();
    }

    public static PutSetting raise() {
        return new PutSetting(KEY, "{}", null);
    }
}
