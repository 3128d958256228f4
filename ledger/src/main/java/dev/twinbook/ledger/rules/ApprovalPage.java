package dev.twinbook.ledger.rules;

import dev.twinbook.schemas.event.Approval;
import dev.twinbook.schemas.event.TextLength;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * Some of the approvals that wait in a Set, oldest first.
 *
 * @param more whether there are later ones
 */
public record ApprovalPage(List<Approval> approvals, boolean more) {
    /** So small that payments do not notice a page being read. */
    private static final int MAX_APPROVALS = 200;

    private static final int MAX_LENGTH = 1 << 20;

    /** Few, as one approval can take megabytes. */
    private static final int APPROVALS_A_SCAN = 10;

    private static final String AFTER_EVERY_KEY = ":";

    /** The key of the approval that was requested at a seq. */
    public static String keyOf(long seq) {
        return String.format(Locale.ROOT, "%019d", seq);
    }

    /** @param key an approval's, or empty for the first page */
    public static ApprovalPage after(StateView state, String key) {
        List<Approval> page = new ArrayList<>();
        String last = key;
        long length = 0;
        while (true) {
            List<Approval> found = state.scan(StateTable.APPROVALS, last + '\0', AFTER_EVERY_KEY, APPROVALS_A_SCAN);
            for (Approval next : found) {
                if (page.size() == MAX_APPROVALS || length >= MAX_LENGTH) {
                    return new ApprovalPage(page, true);
                }
                page.add(next);
                length += TextLength.of(next);
                last = keyOf(next.seq());
            }
            if (found.size() < APPROVALS_A_SCAN) {
                return new ApprovalPage(page, false);
            }
        }
    }

    public static Optional<Approval> oldest(StateView state) {
        return state.scan(StateTable.APPROVALS, "", AFTER_EVERY_KEY, 1).stream().findFirst();
    }

    /** What the next page comes after, if there is {@link #more}. */
    public String lastKey() {
        return keyOf(approvals.get(approvals.size() - 1).seq());
    }
}
