package dev.twinbook.finance.report;

import com.fasterxml.jackson.core.type.TypeReference;
import dev.twinbook.finance.report.sheet.DateBasis;
import dev.twinbook.finance.report.sheet.SheetColumn;
import dev.twinbook.finance.report.sheet.SheetRow;
import dev.twinbook.ledger.rules.Names;
import dev.twinbook.schemas.EnumNames;
import dev.twinbook.schemas.event.Entry;
import dev.twinbook.schemas.event.Event;
import dev.twinbook.schemas.json.Json;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An entry with what its event says, whether it was read from the log or from SQL. */
record Posting(
        long seq,
        Instant time,
        @Nullable LocalDate effectiveOn,
        String type,
        String command,
        @Nullable String order,
        @Nullable String reference,
        @Nullable Map<String, String> metadata,
        Entry entry) {

    private static final TypeReference<Map<String, String>> NOTES = new TypeReference<>() {};
    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSXXXXX", Locale.ROOT);

    static Posting of(Event event, Entry entry) {
        return new Posting(
                event.seq(),
                event.time(),
                event.effectiveOn(),
                EnumNames.of(event.type()),
                event.command(),
                event.order() == null ? null : event.order().order(),
                event.reference(),
                event.metadata(),
                entry);
    }

    static Posting read(ResultSet row) throws SQLException {
        String metadata = row.getString("metadata");
        return new Posting(
                row.getLong("seq"),
                row.getTimestamp("time").toInstant(),
                row.getObject("effective_on", LocalDate.class),
                row.getString("type"),
                row.getString("command"),
                row.getString("order_name"),
                row.getString("reference"),
                metadata == null ? null : Json.MAPPER.convertValue(Json.read(metadata, Object.class), NOTES),
                new Entry(
                        row.getString("account"),
                        row.getString("currency"),
                        row.getLong("amount"),
                        row.getLong("balance"),
                        row.getLong("version")));
    }

    /** The day on which a report lists it. */
    LocalDate date(ReportSource reading) {
        return effectiveOn != null && reading.by() == DateBasis.EFFECTIVE ? effectiveOn : bookedOn(reading.days());
    }

    /** An event that a cut put off to these days is dated within them. */
    private LocalDate bookedOn(Days days) {
        LocalDate date = LocalDate.ofInstant(time, days.zone());
        return days.from() != null && date.isBefore(days.from()) ? days.from() : date;
    }

    /** A table of entries with these amounts. */
    static List<SheetColumn> columns(String... amounts) {
        return Stream.of(
                        Stream.of(
                                SheetColumn.text("time", 29),
                                new SheetColumn("seq", 9, true),
                                SheetColumn.text("type", 18),
                                SheetColumn.ACCOUNT,
                                SheetColumn.CURRENCY),
                        Stream.of(amounts).map(SheetColumn::number),
                        Stream.of("command", "order", "reference", "effective_on", "metadata")
                                .map(name -> SheetColumn.text(name, 20)))
                .flatMap(columns -> columns)
                .toList();
    }

    /** Without its amount, whose sign is the report's to choose. */
    SheetRow row(ReportSource reading) {
        return reading.row(entry.currency())
                .with("time", TIME.format(time.atZone(reading.days().zone())))
                .with("set", Names.setOf(entry.account()))
                .with("seq", seq)
                .with("type", type)
                .with("account", entry.account())
                .withCurrency()
                .with("command", command)
                .with("order", order)
                .with("reference", reference)
                .with("effective_on", effectiveOn != null ? effectiveOn : bookedOn(reading.days()))
                .with("metadata", metadata == null ? null : new TreeMap<>(metadata));
    }
}
