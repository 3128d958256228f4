package dev.twinbook.finance.statement;

import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One booking on an outside statement. Amounts are in minor units. Text that the file does not give is empty.
 *
 * @param line where it starts in the file; in a workbook, its row
 * @param account the other side's name for the account, such as an IBAN or a merchant number
 * @param date the booking date, as written
 * @param offset of {@code time}, where the file or its format states one
 * @param amount gross, with money in positive
 * @param fee charged besides the amount; negative when given back
 * @param original {@code amount} before a conversion into {@code currency}; null without one
 * @param reference the one most likely to be ours; failing that, {@code theirId}
 * @param theirId the other side's own id, which some banks repeat
 * @param otherIds the bank's further ids, of which another file may give one as {@code theirId}
 * @param batchIds what names the batch that a camt.054 entry is a part of. A final statement's entry for the whole
 *     batch has one of them here, or among its own ids
 * @param otherReferences further candidates for ours, best first; a refund has its order's here
 * @param payout the id of the payout that carried this entry, or that it is
 * @param details the parts of a batch or of a payment with charges; empty unless they add up to {@code amount}
 */
public record StatementEntry(
        int line,
        String account,
        LocalDate date,
        @Nullable LocalTime time,
        @Nullable ZoneOffset offset,
        long amount,
        long fee,
        String currency,
        @Nullable OriginalAmount original,
        EntryKind kind,
        String reference,
        String theirId,
        List<String> otherIds,
        List<String> batchIds,
        List<String> otherReferences,
        String payout,
        String description,
        List<StatementEntry> details) {

    /** What it did to the balance. */
    public long net() {
        return amount - fee;
    }
}
