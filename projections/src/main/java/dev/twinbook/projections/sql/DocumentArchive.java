package dev.twinbook.projections.sql;

import dev.twinbook.runtime.database.Database;
import dev.twinbook.schemas.event.Document;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

/** Finds documents in the SQL read tables, and gives them without content. Calls may throw {@code UnavailableException}. */
public record DocumentArchive(Database database) {
    private static final String COLUMNS = "document, version, content_type, size, sha256, seq, time";

    public Optional<Document> version(String document, long version) {
        return database.queryOne(
                "select " + COLUMNS + " from books.document_versions where document = ? and version = ?",
                DocumentArchive::document,
                document,
                version);
    }

    /** The latest version of those whose names start with a prefix and come after a name, in the order of their names. */
    public List<Document> list(String prefix, String after, int limit) {
        return database.query(
                "select " + COLUMNS
                        + " from books.documents where document >= ? and document < ? and document > ? order by document limit ?",
                DocumentArchive::document,
                prefix,
                prefix + Character.toString(Character.MAX_CODE_POINT),
                after,
                limit);
    }

    private static Document document(ResultSet row) throws SQLException {
        return new Document(
                row.getString(1),
                row.getLong(2),
                row.getString(3),
                row.getLong(4),
                row.getString(5),
                row.getLong(6),
                ReadTables.time(row, "time"),
                null);
    }
}
