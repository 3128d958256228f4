package dev.twinbook.finance.reconcile;

import java.time.LocalDate;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/**
 * How to import a statement. What is null is taken from the file.
 *
 * @param file its name, for the record
 * @param theirAccount which to take, of a file with several
 * @param zone of its dates
 * @param mirror whether money in on the statement is a debit of our account; a channel's always is
 */
public record ImportRequest(
        String file,
        @Nullable String theirAccount,
        @Nullable LocalDate from,
        @Nullable LocalDate to,
        @Nullable ZoneId zone,
        boolean mirror,
        boolean dryRun) {}
