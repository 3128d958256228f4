package dev.twinbook.app.config;

import dev.twinbook.ledger.control.SetSpec;
import org.jspecify.annotations.Nullable;

/**
 * A Set, the city that normally writes it, and the city that takes over.
 *
 * @param async whether replies go out before the backup has the payment
 */
public record SetConfig(
        String name,
        String home,
        @Nullable String backup,
        @Default("false") boolean async) {
    public SetConfig {
        Deployment.checkName("name", name);
        BadKey.unless(!name.equals("sys") && !name.equals("any"), "name", "must not be sys or any, which are reserved");
        BadKey.unless(!home.equals(backup), "backup", "must be another city than home");
        BadKey.unless(!async || backup != null, "async", "needs a backup city");
    }

    public SetSpec spec() {
        return new SetSpec(name, home, backup, async);
    }
}
