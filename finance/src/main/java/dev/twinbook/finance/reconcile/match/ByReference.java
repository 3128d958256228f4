package dev.twinbook.finance.reconcile.match;

import dev.twinbook.finance.statement.StatementEntry;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Pairs a line with an entry that it names and whose amount it has. Among several, one of the same day goes first, then the oldest. */
final class ByReference {
    private static final Pattern BETWEEN_WORDS = Pattern.compile("[^\\p{L}\\p{N}_.:@-]+");
    private static final Pattern PUNCTUATION_AROUND = Pattern.compile("^[.:-]+|[.:-]+$");
    private static final int MIN_WORD = 4;

    private final Matches matches;

    ByReference(Matches matches) {
        this.matches = matches;
    }

    /** The line's references, best first. */
    static List<String> names(StatementEntry line) {
        return Stream.concat(Stream.of(line.reference()), line.otherReferences().stream())
                .filter(name -> !name.isEmpty())
                .toList();
    }

    static String folded(String name) {
        return name.strip().toLowerCase(Locale.ROOT);
    }

    void match(List<MatchItem<Booking>> ours, List<MatchItem<StatementEntry>> lines) {
        pairAll(ours, lines, line -> List.of(line.reference()), UnaryOperator.identity(), true);
        pairAll(ours, lines, ByReference::names, ByReference::folded, false);
    }

    /** Banks often have a reference only within the narrative. */
    void matchDescriptions(List<MatchItem<Booking>> ours, List<MatchItem<StatementEntry>> lines) {
        pairAll(ours, lines, ByReference::words, ByReference::folded, false);
    }

    static List<String> words(StatementEntry line) {
        return BETWEEN_WORDS
                .splitAsStream(line.reference() + " " + line.description())
                .map(word -> PUNCTUATION_AROUND.matcher(word).replaceAll(""))
                .filter(word -> word.length() >= MIN_WORD)
                .toList();
    }

    private void pairAll(
            List<MatchItem<Booking>> ours,
            List<MatchItem<StatementEntry>> lines,
            Function<StatementEntry, List<String>> namesOfLine,
            UnaryOperator<String> spelling,
            boolean byDay) {
        for (Function<Booking, @Nullable String> nameOfEntry : Booking.NAMES) {
            List<MatchItem<StatementEntry>> left = MatchItem.left(lines);
            if (left.isEmpty()) {
                return;
            }
            BookingIndex index = new BookingIndex(
                    MatchItem.left(ours),
                    entry -> {
                        String name = nameOfEntry.apply(entry);
                        return name == null ? null : spelling.apply(name);
                    },
                    byDay);
            for (int i = 0; i < left.size() && !index.isEmpty(); i++) {
                MatchItem<StatementEntry> line = left.get(i);
                for (String name : namesOfLine.apply(line.value)) {
                    if (!line.done) {
                        pair(line, spelling.apply(name), index);
                    }
                }
            }
        }
    }

    private void pair(MatchItem<StatementEntry> line, String name, BookingIndex index) {
        MatchItem<Booking> entry = index.take(name, line.amount, line);
        if (entry == null && line.fee != 0) {
            // We may have booked it net of its fee.
            entry = index.take(name, line.amount - line.fee, line);
            line.fee = entry == null ? line.fee : 0;
        }
        if (entry != null) {
            matches.add(Match.Rule.REFERENCE, List.of(entry), List.of(line));
        }
    }
}
