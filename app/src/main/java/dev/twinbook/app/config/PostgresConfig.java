package dev.twinbook.app.config;

import dev.twinbook.runtime.database.PostgresSettings;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/**
 * A city's database. The URL may list several hosts, and carry the driver's options such as {@code sslmode}. The login
 * stands apart from it, so that a password needs no encoding.
 */
public record PostgresConfig(
        String url,
        String user,
        @Nullable Secret password,
        @Nullable TlsConfig tls) {
    public PostgresConfig {
        url = url.replaceFirst("^(jdbc:)?postgres(ql)?://", "postgresql://");
        BadKey.unless(
                !url.contains("@") && !url.matches(".*[?&](ssl)?password=.*"),
                "url",
                "must hold no login; use the keys user and password");
        BadKey.unless(tls == null || !url.matches(".*[?&]ssl\\w*=.*"), "url", "must have no ssl option beside tls");
        BadKey.unless(tls == null || tls.key() == null || tls.ca() != null, "tls.ca", "is needed with a key");
        try {
            settings(url, user, password);
        } catch (IllegalArgumentException e) {
            throw new BadKey("url", "must look like postgresql://host:5432/database");
        }
    }

    public PostgresSettings settings() {
        return settings(
                tls == null ? url : url + (url.contains("?") ? "&" : "?") + tls.postgresOptions(), user, password);
    }

    private static PostgresSettings settings(String url, String user, @Nullable Secret password) {
        String login = encoded(user) + (password == null ? "" : ":" + encoded(password.value()));
        return new PostgresSettings(url.replaceFirst("://", "://" + login + "@"));
    }

    static String encoded(String text) {
        return URLEncoder.encode(text, StandardCharsets.UTF_8).replace("+", "%20");
    }
}
