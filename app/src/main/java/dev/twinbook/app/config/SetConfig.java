package dev.twinbook.app.config;

import org.jspecify.annotations.Nullable;

/** A Set, the city that normally writes it, and the city that takes over. */
public record SetConfig(String name, String home, @Nullable String backup) {
    public SetConfig {
        Deployment.checkName("name", name);
        BadKey.unless(!name.equals("sys") && !name.equals("any"), "name", "must not be sys or any, which are reserved");
        BadKey.unless(!home.equals(backup), "backup", "must be another city than home");
    }
}
