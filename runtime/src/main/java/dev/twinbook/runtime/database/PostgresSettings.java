package dev.twinbook.runtime.database;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLDecoder;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/**
 * Where a database is, as {@code postgresql://user:password@host:port/name?option=value}. Several hosts may be listed.
 *
 * @param directUrl the same database without the pooler that {@code url} names; null if there is none
 */
public record PostgresSettings(String url, @Nullable String directUrl) {
    private static final String SHAPE = "must look like postgresql://user:password@host:5432/database";

    public PostgresSettings {
        parse(url);
    }

    public PostgresSettings(String url) {
        this(url, null);
    }

    /** For what needs a session of its own: the replication slot, and migrations. */
    public PostgresSettings direct() {
        return directUrl == null ? this : new PostgresSettings(directUrl);
    }

    /** The hosts and ports alone, which are safe to print. */
    public String address() {
        String authority = parse(url).getRawAuthority();
        return authority.substring(authority.lastIndexOf('@') + 1);
    }

    public String databaseName() {
        return parse(url).getPath().substring(1);
    }

    /** It holds no password: that is in {@link #credentials}. */
    public String jdbcUrl() {
        URI uri = parse(url);
        return "jdbc:postgresql://" + address() + uri.getRawPath()
                + (uri.getRawQuery() == null ? "" : "?" + uri.getRawQuery());
    }

    /** The JDBC properties {@code user} and {@code password}, where given. */
    public Properties credentials() {
        Properties properties = new Properties();
        String authority = parse(url).getRawAuthority();
        int at = authority.lastIndexOf('@');
        if (at >= 0) {
            String[] parts = authority.substring(0, at).replace("+", "%2B").split(":", 2);
            properties.setProperty("user", URLDecoder.decode(parts[0], UTF_8));
            if (parts.length == 2) {
                properties.setProperty("password", URLDecoder.decode(parts[1], UTF_8));
            }
        }
        return properties;
    }

    private static URI parse(String url) {
        URI uri;
        try {
            uri = new URI(url);
        } catch (URISyntaxException e) {
            // The cause quotes the URL, password and all.
            throw new IllegalArgumentException(SHAPE + ", with special characters percent-encoded");
        }
        boolean postgres = "postgresql".equals(uri.getScheme()) || "postgres".equals(uri.getScheme());
        if (!postgres || uri.getRawAuthority() == null || uri.getRawPath().length() < 2) {
            throw new IllegalArgumentException(SHAPE);
        }
        return uri;
    }

    @Override
    public String toString() {
        return "PostgreSQL at " + address();
    }
}
