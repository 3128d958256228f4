package dev.twinbook.finance.statement;

import java.util.Comparator;
import java.util.List;

/**
 * An outside statement as it was read.
 *
 * @param sections one for each account and currency; in camt.053 and MT940, one for each statement or page
 * @param discrepancies where the file's own totals or balances disagree with its entries
 * @param notes what was left out or could not be checked
 */
public record Statement(
        StatementFormat format, List<Section> sections, List<String> discrepancies, List<String> notes) {

    /** The accounts that it covers. Entries of different accounts must never be matched as one. */
    public List<String> accounts() {
        return sections.stream().map(Section::account).distinct().toList();
    }

    /** All entries, in the file's order. */
    public List<StatementEntry> entries() {
        if (sections.size() == 1) {
            return sections.get(0).entries();
        }
        return sections.stream()
                .flatMap(section -> section.entries().stream())
                .sorted(Comparator.comparingInt(StatementEntry::line))
                .toList();
    }
}
