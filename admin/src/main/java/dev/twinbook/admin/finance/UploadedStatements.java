package dev.twinbook.admin.finance;

import static java.util.Objects.requireNonNullElse;

import dev.twinbook.finance.reconcile.ImportRequest;
import dev.twinbook.finance.reconcile.ImportResult;
import dev.twinbook.finance.reconcile.Reconciliation;
import dev.twinbook.finance.reconcile.source.ReconciliationSource;
import dev.twinbook.finance.report.Days;
import dev.twinbook.finance.statement.Statement;
import dev.twinbook.finance.statement.read.StatementFile;
import dev.twinbook.finance.statement.read.StatementProfile;
import dev.twinbook.finance.table.DateOrder;
import dev.twinbook.finance.table.DecimalMark;
import dev.twinbook.gateway.api.Parameters;
import dev.twinbook.gateway.http.Call;
import dev.twinbook.gateway.http.Problem;
import dev.twinbook.ledger.command.Currencies;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;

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
            "currency",
            "encoding",
            "date_order",
            "decimal_mark",
            "debit_sign",
            "sheet",
            "member",
            "profile");

    private static final int MAX_ENTRIES = 200_000;
    private static final String OTHERWISE = "; 'twinbook reconcile' takes larger ones";

    private final Semaphore turn = new Semaphore(1);

    ImportResult reconcile(Call call, FinanceQuery parameters, ReconciliationSource source) {
        if (call.body().length > Upload.MAX_BYTES) {
            throw new Problem(413, "a statement may be at most " + Upload.MAX_BYTES + " bytes" + OTHERWISE);
        }
        Days days = parameters.days();
        ImportRequest request = new ImportRequest(
                new Upload(call).name(),
                call.query("their_account"),
                days.from(),
                days.to(),
                call.query("zone") == null ? null : days.zone(),
                Parameters.flag(call, "mirror"),
                Parameters.flag(call, "dry_run"));
        if (!turn.tryAcquire()) {
            throw new Problem(429, "this node is reconciling another statement");
        }
        try {
            ReconciliationSource.Opened opened = source.open();
            Statement statement = read(call, opened);
            if (statement.entries().size() > MAX_ENTRIES) {
                throw new Problem(413, "a statement may have at most " + MAX_ENTRIES + " lines" + OTHERWISE);
            }
            return new Reconciliation(source, opened, request, Instant.now()).run(statement, MAX_ENTRIES);
        } finally {
            turn.release();
        }
    }

    private static Statement read(Call call, ReconciliationSource.Opened opened) {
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
        return new Upload(call)
                .read(file -> StatementFile.read(
                        file,
                        profile,
                        new Currencies(opened.assets()),
                        Reconciliation.defaultCurrency(opened),
                        Upload.MAX_BYTES));
    }
}
