package dev.twinbook.ledger.writer;

import dev.twinbook.ledger.rules.ApprovalPolicy;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * What a Set's writer needs to know.
 *
 * @param zone whose days the limits count
 * @param folder where its state is kept
 * @param closedThrough the last day that the deployment has closed; it is asked before every batch, and must not block
 * @param approvals asked in the same way
 */
public record WriterSettings(
        String set,
        String city,
        ZoneId zone,
        Path folder,
        Supplier<Optional<LocalDate>> closedThrough,
        Supplier<ApprovalPolicy> approvals) {
    /** For a Set whose commands need no approval. */
    public WriterSettings(
            String set, String city, ZoneId zone, Path folder, Supplier<Optional<LocalDate>> closedThrough) {
        this(set, city, zone, folder, closedThrough, () -> ApprovalPolicy.NONE);
    }

    /** For a Set that is locked only by command. */
    public WriterSettings(String set, String city, ZoneId zone, Path folder) {
        this(set, city, zone, folder, Optional::empty);
    }
}
