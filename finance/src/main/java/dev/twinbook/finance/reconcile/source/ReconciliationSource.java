package dev.twinbook.finance.reconcile.source;

import com.fasterxml.jackson.annotation.JsonFormat;
import dev.twinbook.finance.statement.read.StatementProfile;
import dev.twinbook.ledger.control.Act;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What reconciling one subject needs of a node. Matching runs wherever the statement is read, so that a large one takes
 * no memory from payments.
 */
public interface ReconciliationSource {
    int PAGE_ROWS = 20_000;

    /** All that nodes keep in memory of a subject's reconciliation. */
    record Head(Subject subject, long revision, Attachment book, int openBreaks) {}

    /**
     * @param head null before the first statement
     * @param zone the deployment's
     * @param assets the decimals of the deployment's own currencies
     * @param currencies those of the subject's accounts
     * @param caller the token's name
     * @param profile the one that is saved for the subject
     * @param now the ledger's time
     */
    record Opened(
            Subject subject,
            @Nullable Head head,
            ZoneId zone,
            Map<String, Integer> assets,
            List<String> currencies,
            String caller,
            @Nullable StatementProfile profile,
            Instant now) {
        /** The same, after a change. */
        public Opened at(Head next) {
            return new Opened(subject, next, zone, assets, currencies, caller, profile, now);
        }

        public StatementProfile savedProfile() {
            return profile == null ? StatementProfile.NONE : profile;
        }
    }

    /** An account's balance before the start of the reconciled days, as it was known at one of its versions. */
    record Opening(long balance, long version) {}

    /** What the last import with the same start found of an account. */
    record Known(Opening opening, EntryPosition last) {}

    /** @param newFrom the entries before this time are needed only for an account of which nothing is known */
    record Between(Instant start, Instant end, Instant newFrom, Map<String, Known> known) {}

    /**
     * One account's balances before two times, by effective date. Imported history counts in both.
     *
     * @param last its last entry that was booked before the second time
     * @param lastDated the version of its newest entry with a date of its own; 0 for none
     */
    record Span(
            String account,
            String currency,
            long opening,
            long closing,
            EntryPosition last,
            long lastDated,
            long version) {}

    /** An account's versions after one, up to and with another. */
    record Versions(long after, long upTo) {}

    /**
     * @param names null for every entry
     * @param dated null for the entries that go by their time of booking. Otherwise it is for those with these versions
     *     that have a date of their own, whose time is noon of that day in the ledger's zone
     */
    record Range(
            String account,
            EntryPosition after,
            EntryPosition until,
            @Nullable List<String> names,
            @Nullable Versions dated) {}

    /** An entry, as the books sign it. */
    @JsonFormat(shape = JsonFormat.Shape.ARRAY)
    record Posted(
            long version,
            long epochMillis,
            long amount,
            @Nullable String reference,
            String command,
            @Nullable String order,
            @Nullable String step,
            @Nullable String charge) {}

    /** @param added attachments that are new in it, besides the book */
    record Commit(Head head, List<Attachment> added, Act.@Nullable Summary summary) {
        public Commit(Head head, List<Attachment> added) {
            this(head, added, null);
        }
    }

    /** @throws IllegalArgumentException if there is no such account or channel */
    Opened open();

    /** The other subjects that share an account with this one, whether or not their imports were taken back. */
    List<Head> overlapping();

    /** Waits until the SQL tables hold all that was acknowledged. */
    List<Span> spans(Between times);

    /** The first {@link #PAGE_ROWS} of a range, oldest first. */
    List<Posted> entries(Range range);

    /** Whether the subject has a channel that pays by file. */
    boolean paysByFile();

    /** Completes or returns the payouts that these lines name. It is safe to repeat. */
    List<StatementPayouts.Found> bookPayouts(StatementPayouts.Request request);

    /** Appends a part of an attachment to the log, and gives its seq. */
    long store(String part);

    String part(long seq);

    /** @return false if the stored revision is no longer the one before */
    boolean commit(Commit commit);
}
