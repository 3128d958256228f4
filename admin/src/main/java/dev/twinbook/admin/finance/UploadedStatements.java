package dev.twinbook.admin.finance;

import static java.util.Objects.requireNonNullElse;

import dev.twinbook.finance.reconcile.FolderImport;
import dev.twinbook.finance.reconcile.FolderResult;
import dev.twinbook.finance.reconcile.ImportBooker;
import dev.twinbook.finance.reconcile.ImportOptions;
import dev.twinbook.finance.reconcile.ImportRequest;
import dev.twinbook.finance.reconcile.Reconciliation;
import dev.twinbook.finance.reconcile.source.ReconciliationSource;
import dev.twinbook.finance.report.Days;
import dev.twinbook.finance.statement.read.StatementFolder;
import dev.twinbook.finance.statement.read.StatementProfile;
import dev.twinbook.finance.table.DateOrder;
import dev.twinbook.finance.table.DecimalMark;
import dev.twinbook.gateway.api.Parameters;
import dev.twinbook.gateway.http.Call;
import dev.twinbook.gateway.http.Problem;
import dev.twinbook.ledger.command.Currencies;
import dev.twinbook.runtime.time.LedgerClock;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.function.Function;

/** Reconciles a statement on the node itself. Its limits keep that from taking the memory that payments need. */
final class UploadedStatements {
    static final List<String> PARAMETERS = List.of(
            "channel",
            "account",
            "name",
            "their_account",
            "day",
            "from",
            "to",
            "zone",
            "mirror",
            "dry_run",
            "book_fees_to",
            "book_suggested",
            "opening_balance",
            "currency",
            "encoding",
            "date_order",
            "decimal_mark",
            "debit_sign",
            "sheet",
            "member",
            "profile");

    private static final int MAX_ENTRIES = 200_000;
    private static final FolderImport.Limits LIMITS = new FolderImport.Limits(MAX_ENTRIES, MAX_ENTRIES);
    private static final String OTHERWISE = "; 'twinbook reconcile' takes larger ones";

    private final Semaphore turn = new Semaphore(1);

    FolderResult reconcile(Call call, FinanceQuery parameters, ReconciliationSource source, ImportBooker booker) {
        if (call.body().length > Upload.MAX_BYTES) {
            throw new Problem(413, "a statement may be at most " + Upload.MAX_BYTES + " bytes" + OTHERWISE);
        }
        Days days = parameters.days();
        Function<String, ImportRequest> requests = file -> new ImportRequest(
                file,
                call.query("their_account"),
                days.from(),
                days.to(),
                call.query("zone") == null ? null : days.zone(),
                Parameters.flag(call, "mirror"),
                Parameters.flag(call, "dry_run"));
        ImportOptions options = new ImportOptions(
                parameters.accounts(parameters.list("book_fees_to")),
                Parameters.flag(call, "book_suggested"),
                parameters.list("opening_balance"));
        if (!turn.tryAcquire()) {
            throw new Problem(429, "this node is reconciling another statement");
        }
        try {
            Upload upload = new Upload(call);
            StatementFolder.Reading reading = reading(call, source.open());
            return upload.read(file -> {
                try (StatementFolder folder = new StatementFolder(reading)) {
                    folder.addFile(file, upload.name(), upload.name());
                    return new FolderImport(source, folder, upload.name(), requests, LIMITS, LedgerClock.SOURCE)
                            .booking(booker, options)
                            .run();
                }
            });
        } catch (FolderImport.TooLargeException e) {
            throw new Problem(413, e.getMessage() + OTHERWISE);
        } finally {
            turn.release();
        }
    }

    private static StatementFolder.Reading reading(Call call, ReconciliationSource.Opened opened) {
        StatementProfile given = new StatementProfile(
                call.query("currency"),
                call.query("encoding"),
                Parameters.constant(call, "date_order", DateOrder.class),
                Parameters.constant(call, "decimal_mark", DecimalMark.class),
                Parameters.constant(call, "debit_sign", StatementProfile.Sign.class),
                call.query("sheet"),
                call.query("member"),
                Map.of());
        StatementProfile profile =
                given.over(requireNonNullElse(StatementProfiles.inQuery(call), opened.savedProfile()));
        return new StatementFolder.Reading(
                profile, new Currencies(opened.assets()), Reconciliation.defaultCurrency(opened), Upload.MAX_BYTES);
    }
}
