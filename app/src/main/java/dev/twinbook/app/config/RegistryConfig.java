package dev.twinbook.app.config;

import dev.twinbook.schemas.registry.RegistryClient;
import java.net.URI;
import org.jspecify.annotations.Nullable;

/** A Confluent-compatible schema registry, used in place of the built-in one. */
public record RegistryConfig(
        URI url, @Nullable String username, @Nullable Secret password) {
    public RegistryConfig {
        BadKey.unless(url.toString().matches("https?://[^/?#].*"), "url", "must start with http:// or https://");
        BadKey.unless(!url.getRawAuthority().contains("@"), "url", "must hold no login; use username and password");
        BadKey.unless((username == null) == (password == null), "username", "and password go together");
    }

    public RegistryClient client() {
        return new RegistryClient(url, username, password == null ? null : password.value());
    }
}
