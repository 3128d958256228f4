package dev.twinbook.finance.reconcile;

import java.util.List;

/**
 * An import or a resolution, which an undo takes back as a whole.
 *
 * @param id never used twice for one subject
 * @param description such as "the import of bank.csv"
 * @param adjustments the ids of the adjusting commands that it booked
 */
public record ReconciliationChange(long id, String description, List<String> adjustments) {}
