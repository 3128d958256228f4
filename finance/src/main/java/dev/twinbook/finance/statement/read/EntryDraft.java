package dev.twinbook.finance.statement.read;

import dev.twinbook.finance.statement.EntryKind;
import dev.twinbook.finance.statement.OriginalAmount;
import dev.twinbook.finance.statement.StatementEntry;
import dev.twinbook.finance.table.BadFileException;
import dev.twinbook.finance.table.DateAndTime;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An entry while it is being read. */
final class EntryDraft {
    /** What banks write where there is no reference. */
    private static final Set<String> PLACEHOLDERS = Set.of(
            "", "0", "-", "--", "/", "N/A", "n/a", "NONREF", "NOREF", "NOTPROVIDED", "NOT PROVIDED", "NULL", "null");

    private static final int MAX_IDS = 100;

    final int line;
    LocalDate date;

    @Nullable
    LocalTime time;

    @Nullable
    ZoneOffset offset;

    long amount;
    long fee;

    @Nullable
    OriginalAmount original;

    EntryKind kind = EntryKind.OTHER;
    String payout = "";
    String description = "";
    List<EntryDraft> details = List.of();

    private final Set<String> references = new LinkedHashSet<>(4);
    private String theirId = "";
    private List<String> otherIds = List.of();
    private List<String> batchIds = List.of();

    EntryDraft(int line, DateAndTime booked) {
        this.line = line;
        this.date = booked.date();
        this.time = booked.time();
        this.offset = booked.offset();
    }

    /** Adds a candidate for our reference. Earlier ones are better. */
    void reference(String reference) {
        if (!PLACEHOLDERS.contains(reference)) {
            references.add(reference);
        }
    }

    /** Adds an id of the other side. The first real one is the entry's own. */
    void theirId(String id) {
        if (theirId.isEmpty() && !PLACEHOLDERS.contains(id)) {
            theirId = id;
        } else if (!id.equals(theirId)) {
            otherIds = with(otherIds, id);
        }
    }

    void batchId(String id) {
        batchIds = with(batchIds, id);
    }

    private static List<String> with(List<String> ids, String id) {
        if (PLACEHOLDERS.contains(id) || ids.contains(id) || ids.size() == MAX_IDS) {
            return ids;
        }
        String[] all = ids.toArray(new String[ids.size() + 1]);
        all[ids.size()] = id;
        return List.of(all);
    }

    /** Makes their id the reference unless there is one, so that weaker candidates come after it. */
    void settleReference() {
        if (references.isEmpty()) {
            reference(theirId);
        }
    }

    boolean hasTheirId() {
        return !theirId.isEmpty();
    }

    /** Whether a reference, their id or the description has that character. */
    boolean hasText(char character) {
        for (String reference : references) {
            if (reference.indexOf(character) >= 0) {
                return true;
            }
        }
        return theirId.indexOf(character) >= 0 || description.indexOf(character) >= 0;
    }

    void describe(String text) {
        if (!text.isEmpty() && !text.equals(description)) {
            description = description.isEmpty() ? text : description + " " + text;
        }
    }

    StatementEntry build(String account, String currency) {
        if ((((amount - fee) ^ amount) & (amount ^ fee)) < 0) {
            throw new BadFileException(line, "the amount less its fee is too large");
        }
        String[] all = references.toArray(new String[0]);
        return new StatementEntry(
                line,
                account,
                date,
                time,
                offset,
                amount,
                fee,
                currency,
                original,
                kind,
                all.length == 0 ? theirId : all[0],
                theirId,
                otherIds,
                batchIds,
                all.length < 2 ? List.of() : List.of(Arrays.copyOfRange(all, 1, all.length)),
                payout,
                description,
                details.isEmpty()
                        ? List.of()
                        : details.stream()
                                .map(part -> part.build(account, currency))
                                .toList());
    }
}
