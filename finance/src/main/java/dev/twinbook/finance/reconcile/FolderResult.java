package dev.twinbook.finance.reconcile;

import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.twinbook.finance.reconcile.match.Match;
import dev.twinbook.finance.statement.StatementEntry;
import dev.twinbook.schemas.json.Json;
import java.math.BigInteger;
import java.time.LocalDate;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What importing a folder, an archive or one file came to.
 *
 * @param single whether it was one statement that the user named
 * @param latest of the last file; its breaks and proofs are those of the whole subject
 * @param files in the order of their import
 * @param skipped how many files had been imported before
 * @param unreadable why each such file was not imported
 * @param missing the days and statement numbers that a person must look for
 */
public record FolderResult(
        String name,
        boolean single,
        ImportResult latest,
        List<ImportedFile> files,
        int skipped,
        List<String> unreadable,
        List<String> missing,
        List<String> discrepancies,
        List<String> notes) {

    /**
     * @param from the first of its own days; null, like the last, if it has none
     * @param repeats those of its assumed repeats that are among the whole run's first
     */
    public record ImportedFile(
            String file,
            @Nullable LocalDate from,
            @Nullable LocalDate to,
            int lines,
            int newLines,
            int assumedRepeats,
            List<StatementEntry> repeats,
            Map<Match.Rule, Long> matched,
            int cleared,
            Map<String, BigInteger> bookedFees,
            @Nullable Long change) {}

    public boolean reconciled() {
        return latest.reconciled() && unreadable.isEmpty() && missing.isEmpty() && discrepancies.isEmpty();
    }

    /** Of all files, by currency. */
    public Map<String, BigInteger> bookedFees() {
        Map<String, BigInteger> sums = new TreeMap<>();
        files.forEach(file -> file.bookedFees().forEach((currency, sum) -> sums.merge(currency, sum, BigInteger::add)));
        return sums;
    }

    /** One file's result, with the counts of all files, so that programs read both alike. */
    @JsonValue
    ObjectNode json() {
        ObjectNode json = Json.MAPPER.valueToTree(latest);
        json.putPOJO("notes", notes);
        if (single) {
            return json;
        }
        Map<Match.Rule, Long> matched = new EnumMap<>(Match.Rule.class);
        files.forEach(file -> file.matched().forEach((rule, lines) -> matched.merge(rule, lines, Long::sum)));
        // The last file may have changed nothing, although an earlier one did.
        files.stream().map(ImportedFile::change).filter(Objects::nonNull).forEach(id -> json.put("change", id));
        return json.put("file", name)
                .put("reconciled", reconciled())
                .put("lines", files.stream().mapToLong(ImportedFile::lines).sum())
                .put(
                        "new_lines",
                        files.stream().mapToLong(ImportedFile::newLines).sum())
                .put(
                        "assumed_repeats",
                        files.stream().mapToLong(ImportedFile::assumedRepeats).sum())
                .put("cleared", files.stream().mapToLong(ImportedFile::cleared).sum())
                .put("skipped", skipped)
                .putPOJO("matched", matched)
                .putPOJO("booked_fees", bookedFees())
                .putPOJO(
                        "repeats",
                        files.stream().flatMap(file -> file.repeats().stream()).toList())
                .putPOJO("files", files)
                .putPOJO("unreadable", unreadable)
                .putPOJO("missing", missing)
                .putPOJO("discrepancies", discrepancies);
    }
}
