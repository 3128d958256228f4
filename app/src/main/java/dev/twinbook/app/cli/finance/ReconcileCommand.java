package dev.twinbook.app.cli.finance;

import static dev.twinbook.app.cli.common.PlainText.printable;

import dev.twinbook.app.Failure;
import dev.twinbook.app.cli.common.Subcommand;
import dev.twinbook.app.client.RemoteImportBooker;
import dev.twinbook.app.client.RemoteReconciliationSource;
import dev.twinbook.finance.reconcile.FolderImport;
import dev.twinbook.finance.reconcile.FolderResult;
import dev.twinbook.finance.reconcile.ImportRequest;
import dev.twinbook.finance.reconcile.source.ReconciliationSource;
import dev.twinbook.finance.report.Days;
import dev.twinbook.schemas.json.Json;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "reconcile",
        description =
                "Match a statement, or a folder or archive of them, with a channel or an account, and list the breaks.",
        footer = "  twinbook reconcile statement.csv --channel sandbox")
final class ReconcileCommand extends Subcommand {
    private static final FolderImport.Limits LIMITS = new FolderImport.Limits(Long.MAX_VALUE, 10_000_000);

    @Mixin
    private final StatementOptions statementOptions = new StatementOptions();

    @Mixin
    private final SubjectOptions subject = new SubjectOptions();

    @Mixin
    private final BookingOptions booking = new BookingOptions();

    @Option(
            names = "--their-account",
            paramLabel = "NAME",
            description = "The bank account to take, of a file with several.")
    private @Nullable String theirAccount;

    @Option(
            names = "--day",
            paramLabel = "DATE",
            description = "The day that it covers (default: as the file says, else its lines' days).")
    private @Nullable String day;

    @Option(names = "--from", paramLabel = "DATE", description = "The first day that it covers.")
    private @Nullable String from;

    @Option(names = "--to", paramLabel = "DATE", description = "The last day that it covers.")
    private @Nullable String to;

    @Option(
            names = "--zone",
            paramLabel = "ZONE",
            description = "Its days' time zone (default: the file's, else the configured one).")
    private @Nullable String zone;

    @Option(
            names = "--mirror",
            description = "The account stands for the bank, so money in is a debit of it. This is remembered.")
    private boolean mirror;

    @Option(names = "--dry-run", description = "Show the result, and import nothing.")
    private boolean dryRun;

    @Option(names = "--json", description = "Print JSON, in minor units.")
    private boolean json;

    @Override
    public Integer call() {
        FolderResult result;
        try {
            result = reconcile();
        } catch (IllegalArgumentException e) {
            throw Failure.usage(printable(String.valueOf(e.getMessage())));
        }
        out().println(json ? Json.write(result) : FolderText.of(result));
        result.notes().forEach(note -> err().println("note: " + printable(note)));
        result.discrepancies().forEach(found -> err().println("disagrees: " + printable(found)));
        result.unreadable().forEach(cause -> err().println("not imported: " + printable(cause)));
        if (!result.unreadable().isEmpty()) {
            return Failure.USAGE;
        }
        return result.reconciled() ? 0 : Failure.FOUND;
    }

    private FolderResult reconcile() {
        String query = subject.requiredQuery();
        Days days = Days.parse(day, from, to, Days.zone(zone, ZoneOffset.UTC));
        Function<String, ImportRequest> requests = file -> new ImportRequest(
                file, theirAccount, days.from(), days.to(), zone == null ? null : days.zone(), mirror, dryRun);
        RemoteReconciliationSource source;
        ReconciliationSource.Opened opened;
        try {
            source = new RemoteReconciliationSource(subject.admin(), query);
            opened = source.open();
        } catch (Failure e) {
            // Exit 3 invites another try, which is of no use with a bad file.
            if (e.exitCode() == Failure.UNREACHABLE) {
                statementOptions.requireReadable();
            }
            throw e;
        }
        InstantSource ledgerClock =
                InstantSource.offset(InstantSource.system(), Duration.between(Instant.now(), opened.now()));
        return statementOptions.withFolder(
                opened,
                folder -> new FolderImport(source, folder, statementOptions.fileName(), requests, LIMITS, ledgerClock)
                        .booking(new RemoteImportBooker(source), booking.options())
                        .run());
    }
}
