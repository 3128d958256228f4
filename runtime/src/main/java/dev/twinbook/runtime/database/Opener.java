package dev.twinbook.runtime.database;

import java.sql.Connection;
import java.sql.SQLException;
import org.postgresql.ds.PGSimpleDataSource;

/** A way to log in, as the data source that Hikari and Flyway ask for. */
final class Opener extends PGSimpleDataSource {
    interface Login {
        Connection open() throws SQLException;
    }

    private final transient Login login;

    Opener(Login login) {
        this.login = login;
    }

    @Override
    public Connection getConnection() throws SQLException {
        return login.open();
    }
}
