package dev.twinbook.app.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.twinbook.projections.redis.RedisSettings.Login;
import java.net.URLDecoder;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The parts of {@code redis.url}. No message shows the URL, which may hold a password. */
record RedisUrl(boolean tls, Login login, Address address, int database) {
    /** The login runs to the last @, since people paste passwords with /, # or @ as their provider shows them. */
    private static final Pattern FORM =
            Pattern.compile("(?i)redis(?<tls>s)?://(?:(?:(?<user>[^:]*):)?(?<password>.*)@)?"
                    + "(?<host>\\[[^\\]]+]|[^:/@]+)(?<port>:\\d+)?(?:/(?<database>\\d{1,9})?)?");

    private static final String DEFAULT_PORT = ":6379";

    static RedisUrl parse(Secret url) {
        Matcher parts = FORM.matcher(url.value().strip());
        if (!parts.matches()) {
            throw malformed();
        }
        String port = parts.group("port");
        String database = parts.group("database");
        Login login = new Login(decoded(parts.group("user")), decoded(parts.group("password")));
        try {
            return new RedisUrl(
                    parts.group("tls") != null,
                    login,
                    Address.parse(parts.group("host") + (port == null ? DEFAULT_PORT : port)),
                    database == null ? 0 : Integer.parseInt(database));
        } catch (IllegalArgumentException e) {
            throw malformed();
        }
    }

    private static BadKey malformed() {
        return new BadKey(
                "url",
                "must look like rediss://USER:PASSWORD@HOST:6379/0, or redis:// without TLS, and have no ?options");
    }

    private static @Nullable String decoded(@Nullable String part) {
        try {
            return part == null || part.isEmpty() ? null : URLDecoder.decode(part.replace("+", "%2B"), UTF_8);
        } catch (IllegalArgumentException e) {
            throw new BadKey("url", "has a % in its login that starts no escape; write it as %25");
        }
    }
}
