package dev.twinbook.finance.reconcile.match;

import dev.twinbook.finance.statement.StatementEntry;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;

/** What some lines may be calling entries of ours. There may be millions, so it keeps a bit for each name's hash. */
final class ReferenceFilter {
    private static final int BITS = 1 << 24;

    private final BitSet hashes = new BitSet();

    ReferenceFilter(List<MatchItem<StatementEntry>> lines) {
        lines.forEach(line -> of(line.value).forEach(name -> hashes.set(bit(name))));
    }

    /** Its references, and the ids in its narrative. */
    static Stream<String> of(StatementEntry line) {
        return Stream.concat(ByReference.names(line).stream(), idsInWords(line)).map(ByReference::folded);
    }

    /** A word without a digit is too often just a word. */
    static Stream<String> idsInWords(StatementEntry line) {
        return ByReference.words(line).stream().filter(word -> word.chars().anyMatch(Character::isDigit));
    }

    /** Those of the entry's names that a line has, and now and then another. */
    Stream<String> among(Booking entry) {
        return hashes.isEmpty()
                ? Stream.empty()
                : Booking.NAMES.stream()
                        .flatMap(nameOf -> Stream.ofNullable(nameOf.apply(entry)))
                        .map(ByReference::folded)
                        .filter(name -> !name.isEmpty() && hashes.get(bit(name)))
                        .distinct();
    }

    private static int bit(String name) {
        return Math.floorMod(name.hashCode(), BITS);
    }
}
