package dev.twinbook.sandbox;

import java.sql.Connection;
import java.sql.SQLException;
import javax.sql.DataSource;
import org.postgresql.ds.PGSimpleDataSource;

/** Where one database of a {@link Postgres} is. The user is a superuser. */
public record DatabaseAddress(String host, int port, String name, String user, String password) {
    /** {@code postgresql://user:password@host:port/name}, as psql takes it. */
    public String uri() {
        return "postgresql://%s:%s@%s:%s/%s".formatted(user, password, host, port, name);
    }

    /** Without the user and the password. */
    public String jdbcUrl() {
        return "jdbc:postgresql://%s:%s/%s".formatted(host, port, name);
    }

    /** Not pooled. */
    public DataSource dataSource() {
        PGSimpleDataSource source = new PGSimpleDataSource();
        source.setUrl(jdbcUrl());
        source.setUser(user);
        source.setPassword(password);
        return source;
    }

    public Connection connect() throws SQLException {
        return dataSource().getConnection();
    }

    @Override
    public String toString() {
        return jdbcUrl();
    }
}
