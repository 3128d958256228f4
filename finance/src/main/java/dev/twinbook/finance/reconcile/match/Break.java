package dev.twinbook.finance.reconcile.match;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.twinbook.finance.statement.StatementEntry;
import java.math.BigInteger;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A difference between a statement and the books.
 *
 * @param id 0 until it is recorded
 * @param since the day of its oldest line or entry
 * @param file the statement that brought it up
 * @param difference theirs less ours, in each currency
 */
public record Break(
        long id,
        @JsonProperty("class") Type type,
        LocalDate since,
        String file,
        String detail,
        Map<String, BigInteger> difference,
        List<Booking> ours,
        List<StatementEntry> theirs) {
    /** The classes of breaks. */
    public enum Type {
        ONLY_OURS,
        ONLY_THEIRS,
        AMOUNT,
        FEE,
        CURRENCY,
        DUPLICATE,
        TIMING
    }

    public Break recorded(long as, String from) {
        return new Break(as, type, since, from, detail, difference, ours, theirs);
    }

    public Break withLine(StatementEntry line) {
        return new Break(id, type, since, file, detail, difference, ours, List.of(line));
    }

    /** Whether it is one line of fees, for which we have no entry. */
    public boolean unbookedFee() {
        return type == Type.FEE && ours.isEmpty();
    }

    /** Whether it is a difference of the opening balances, which no line or entry stands for. */
    public boolean atOpening() {
        return ours.isEmpty() && theirs.isEmpty();
    }

    /** Theirs, or else ours. */
    public String reference() {
        return Stream.concat(
                        theirs.stream().map(StatementEntry::reference),
                        ours.stream().map(entry -> requireNonNullElse(entry.reference(), entry.command())))
                .filter(reference -> !reference.isEmpty())
                .findFirst()
                .orElse("");
    }
}
