package dev.twinbook.app.config;

import dev.twinbook.ledger.control.SetSpec;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A Set, the city that normally writes it, and the city that takes over.
 *
 * @param backup null if the file does not say, and {@value #NO_BACKUP} where one copy is meant
 * @param async whether replies go out before the backup has the payment
 */
public record SetConfig(
        String name,
        String home,
        @Nullable String backup,
        @Default("false") boolean async) {
    public static final String NO_BACKUP = "none";

    public SetConfig {
        Deployment.checkName("name", name);
        BadKey.unless(!name.equals("sys") && !name.equals("any"), "name", "must not be sys or any, which are reserved");
        BadKey.unless(!home.equals(backup), "backup", "must be another city than home");
        BadKey.unless(!async || backup != null, "async", "needs a backup city");
    }

    /** @param cities of the deployment, where a city named like {@link #NO_BACKUP} is still that city */
    public SetSpec spec(Set<String> cities) {
        return new SetSpec(name, home, backup != null && cities.contains(backup) ? backup : null, async);
    }
}
