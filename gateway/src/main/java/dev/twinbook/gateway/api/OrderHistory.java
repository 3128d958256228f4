package dev.twinbook.gateway.api;

import com.fasterxml.jackson.annotation.JsonRawValue;
import dev.twinbook.gateway.http.Answer;
import dev.twinbook.runtime.database.Database;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Pages of an order's events from the read tables, oldest first. Refunds can make any number of them. */
record OrderHistory(Database database) {
    /** With the order as that event left it. */
    private record Shown(
            long seq,
            Instant time,
            String type,
            String state,
            long version,
            String command,
            long refunded,
            @Nullable String payer,
            @Nullable String reference,
            @JsonRawValue @Nullable String metadata) {}

    private record Row(Shown event, boolean followed) {}

    /** A page ends early once it has this much. */
    private static final int METADATA_BYTES_A_PAGE = 4 << 20;

    private static final String PAGE = """
            select * from (
              select *, lead(seq) over (order by seq) is not null as followed,
                sum(octet_length(metadata::text)) over (order by seq rows between unbounded preceding and 1 preceding) as earlier
              from books.order_events where order_name = ? and seq > ? order by seq limit ?) page
            where coalesce(earlier, 0) < ? order by seq""";

    Answer page(String order, long afterSeq, int limit) {
        List<Row> rows = database.query(PAGE, OrderHistory::row, order, afterSeq, limit, METADATA_BYTES_A_PAGE);
        Row last = rows.isEmpty() ? null : rows.get(rows.size() - 1);
        return Paging.page(
                "events",
                rows.stream().map(Row::event).toList(),
                last != null && last.followed() ? last.event().seq() : null);
    }

    private static Row row(ResultSet row) throws SQLException {
        return new Row(
                new Shown(
                        row.getLong("seq"),
                        row.getObject("time", OffsetDateTime.class).toInstant(),
                        row.getString("type"),
                        row.getString("state"),
                        row.getLong("version"),
                        row.getString("command"),
                        row.getLong("refunded"),
                        row.getString("payer"),
                        row.getString("reference"),
                        row.getString("metadata")),
                row.getBoolean("followed"));
    }
}
