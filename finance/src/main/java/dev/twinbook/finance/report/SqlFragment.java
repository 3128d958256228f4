package dev.twinbook.finance.report;

import dev.twinbook.runtime.database.Database;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** A piece of SQL with its parameters. */
record SqlFragment(String text, List<Object> parameters) {
    interface Visitor {
        void visit(ResultSet row) throws SQLException;
    }

    private static final int FETCHED_TOGETHER = 1_000;

    /** Each {@code ?} takes a value, or another piece. */
    static SqlFragment of(String template, Object... values) {
        String[] between = template.split("\\?", -1);
        StringBuilder text = new StringBuilder(between[0]);
        List<Object> parameters = new ArrayList<>();
        for (int i = 0; i < values.length; i++) {
            SqlFragment piece = values[i] instanceof SqlFragment sql ? sql : new SqlFragment("?", List.of(values[i]));
            text.append(piece.text).append(between[i + 1]);
            parameters.addAll(piece.parameters);
        }
        return new SqlFragment(text.toString(), parameters);
    }

    /** Within a transaction, it holds only a few rows at a time. */
    void forEachRow(Connection connection, Visitor visitor) throws SQLException {
        try (PreparedStatement query = prepare(connection);
                ResultSet rows = query.executeQuery()) {
            while (rows.next()) {
                visitor.visit(rows);
            }
        }
    }

    PreparedStatement prepare(Connection connection) throws SQLException {
        PreparedStatement query = Database.prepare(connection, text, parameters.toArray());
        query.setFetchSize(FETCHED_TOGETHER);
        return query;
    }

    /** Zero for a null. */
    static BigInteger whole(ResultSet row, String column) throws SQLException {
        BigDecimal value = row.getBigDecimal(column);
        return value == null ? BigInteger.ZERO : value.toBigIntegerExact();
    }
}
