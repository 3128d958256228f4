package dev.twinbook.audit.findings;

import dev.twinbook.runtime.database.Database;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * The findings that were open when a check began. The check closes those that it has looked for, whoever has put them
 * right. If any audit has found the same subject wrong since then, in whatever way, its findings stay open.
 */
public final class OpenFindings {
    public record Open(long id, Finding.Store store, String copy, String set, String subject) {}

    private static final String CLOSE = """
            update audit.findings set mended = true
            where id = any(?) and not mended and (copy, set_name, md5(subject)) not in (
              select copy, set_name, md5(subject) from audit.findings where not mended and last_seen >= ?)
            returning store""";

    private final Database database;
    private final Consumer<Finding.Store> onClose;
    private final OffsetDateTime began;
    private final List<Open> open;

    OpenFindings(Database database, Consumer<Finding.Store> onClose) {
        this.database = database;
        this.onClose = onClose;
        began = database.query("select now()", row -> row.getObject(1, OffsetDateTime.class))
                .get(0);
        open = database.query(
                "select id, store, copy, set_name, subject from audit.findings where not mended order by id desc",
                row -> new Open(
                        row.getLong("id"),
                        FindingsTable.storeOf(row),
                        row.getString("copy"),
                        row.getString("set_name"),
                        row.getString("subject")));
    }

    /** Newest first. */
    public List<Open> all() {
        return open;
    }

    /** @param wasChecked whether the check would have found it again, were it still wrong */
    public void close(Predicate<Open> wasChecked) {
        Long[] ids = open.stream().filter(wasChecked).map(Open::id).toArray(Long[]::new);
        if (ids.length > 0) {
            database.query(CLOSE, FindingsTable::storeOf, ids, began).forEach(onClose);
        }
    }
}
