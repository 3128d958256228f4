package dev.twinbook.finance.reconcile;

import com.fasterxml.jackson.databind.JsonNode;
import dev.twinbook.finance.statement.StatementEntry;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What an import asks of a node besides reading and storing: the commands that its lines call for, for one subject. */
public interface ImportBooker {
    record Preparation(List<String> feeAccounts, boolean dryRun) {}

    /** @param byCurrency as {@code name@set} */
    record FeeAccounts(Map<String, String> byCurrency) {}

    /**
     * A line that may take one of our payments back.
     *
     * @param breaks its own, and that of its fee if the fee is unbooked too
     * @param fee 0 unless it is unbooked
     */
    record UnbookedLine(List<Long> breaks, StatementEntry line, long fee) {}

    /** @param command as a client would send it, which would close these breaks */
    record Suggestion(List<Long> breaks, JsonNode command) {}

    /** @param notes where payments were not looked for */
    record Suggested(List<Suggestion> suggestions, List<String> notes) {
        public static final Suggested NOTHING = new Suggested(List.of(), List.of());
    }

    /** @param change the import's; null if it changed nothing */
    record FollowUp(@Nullable Long change, boolean bookSuggested) {}

    /**
     * @param open the ids of the breaks that are still open
     * @param notes what was booked, and what was refused
     */
    record Finished(@Nullable Long change, List<Long> open, List<Suggestion> suggestions, List<String> notes) {}

    /**
     * Books the fees that an interrupted import has left, unless it is a dry run.
     *
     * @throws IllegalArgumentException if an account cannot take this subject's fees
     */
    FeeAccounts prepare(Preparation request);

    Suggested suggest(List<UnbookedLine> lines);

    /** Books the fees that the latest import has stored, and perhaps the suggestions. It is safe to repeat. */
    Finished finish(FollowUp request);
}
