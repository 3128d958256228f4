package dev.twinbook.app.config;

import org.jspecify.annotations.Nullable;

/** A city's database. The URL may list several hosts, and carry the driver's options such as {@code sslmode}. */
public record PostgresConfig(
        String url, String user, @Nullable Secret password) {
    public PostgresConfig {
        url = url.replaceFirst("^(jdbc:)?postgres(ql)?://", "postgresql://");
        BadKey.unless(
                !url.contains("@") && !url.matches(".*[?&]password=.*"),
                "url",
                "must hold no login; use the keys user and password");
        BadKey.unless(
                url.matches("postgresql://[^/?]+/[^/?]+(\\?.*)?"),
                "url",
                "must look like postgresql://host:5432/database");
    }

    public String jdbcUrl() {
        return "jdbc:" + url;
    }
}
