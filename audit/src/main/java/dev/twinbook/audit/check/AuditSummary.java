package dev.twinbook.audit.check;

import dev.twinbook.projections.cut.Cut;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How an audit went.
 *
 * @param sets where each log ended
 * @param unreachable why some copies were not compared
 * @param notChecked those, and every other copy that was not wholly compared, each with the reason
 */
public record AuditSummary(
        String city,
        String node,
        List<Cut.End> sets,
        List<CopyPosition> copies,
        List<String> unreachable,
        List<String> notChecked,
        long differences,
        long mended) {
    /**
     * Where one copy of a Set stood.
     *
     * @param lag how many events it was behind this city's log
     * @param note why it was not wholly compared; null if it was
     */
    public record CopyPosition(
            String set,
            String copy,
            long seq,
            long lag,
            @Nullable String note) {}
}
