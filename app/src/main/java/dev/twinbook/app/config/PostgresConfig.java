package dev.twinbook.app.config;

import dev.twinbook.runtime.database.PostgresSettings;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/**
 * A city's database. The URL may list several hosts, and carry the driver's options such as {@code sslmode}. The login
 * stands apart from it, so that a password needs no encoding.
 *
 * @param directUrl the server itself, where {@code url} names a pooler
 */
public record PostgresConfig(
        String url,
        @Nullable String directUrl,
        String user,
        @Nullable Secret password,
        @Nullable TlsConfig tls) {
    public PostgresConfig {
        url = checked("url", url, tls);
        directUrl = directUrl == null ? null : checked("direct_url", directUrl, tls);
        BadKey.unless(tls == null || tls.key() == null || tls.ca() != null, "tls.ca", "is needed with a key");
    }

    private static String checked(String key, String given, @Nullable TlsConfig tls) {
        String url = given.replaceFirst("^(jdbc:)?postgres(ql)?://", "postgresql://");
        BadKey.unless(
                !url.contains("@") && !url.matches(".*[?&](ssl)?password=.*"),
                key,
                "must hold no login; use the keys user and password");
        BadKey.unless(tls == null || !url.matches(".*[?&]ssl\\w*=.*"), key, "must have no ssl option beside tls");
        try {
            return new PostgresSettings(url).url();
        } catch (IllegalArgumentException e) {
            throw new BadKey(key, "must look like postgresql://host:5432/database");
        }
    }

    public PostgresSettings settings() {
        return new PostgresSettings(withLogin(url), directUrl == null ? null : withLogin(directUrl));
    }

    private String withLogin(String bare) {
        String login = encoded(user) + (password == null ? "" : ":" + encoded(password.value()));
        String options = tls == null ? "" : (bare.contains("?") ? "&" : "?") + tls.postgresOptions();
        return bare.replaceFirst("://", "://" + login + "@") + options;
    }

    static String encoded(String text) {
        return URLEncoder.encode(text, StandardCharsets.UTF_8).replace("+", "%20");
    }
}
