package dev.twinbook.gateway.finance;

import static java.util.Objects.requireNonNullElse;

import dev.twinbook.audit.reconcile.Reconciliation;
import dev.twinbook.audit.reconcile.Request;
import dev.twinbook.audit.reconcile.Result;
import dev.twinbook.audit.reconcile.desk.Desk;
import dev.twinbook.audit.report.Days;
import dev.twinbook.audit.statement.Statement;
import dev.twinbook.audit.statement.StatementException;
import dev.twinbook.audit.statement.read.Profile;
import dev.twinbook.audit.statement.read.StatementFile;
import dev.twinbook.gateway.api.Parameters;
import dev.twinbook.gateway.http.Call;
import dev.twinbook.gateway.http.Problem;
import dev.twinbook.ledger.command.Currencies;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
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
            "member");

    private static final int MOST_BYTES = 8 << 20;
    private static final int MOST_ENTRIES = 200_000;
    private static final String OTHERWISE = "; 'twinbook reconcile' takes larger ones";

    private final Semaphore turn = new Semaphore(1);

    Result reconcile(Call call, FinanceQuery parameters, Desk desk) {
        if (call.body().length > MOST_BYTES) {
            throw new Problem(413, "a statement may be at most " + MOST_BYTES + " bytes" + OTHERWISE);
        }
        Days days = parameters.days();
        Request request = new Request(
                requireNonNullElse(call.query("name"), "an upload"),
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
            Desk.Opened opened = desk.open();
            Statement statement = read(call, request.file(), opened);
            if (statement.entries().size() > MOST_ENTRIES) {
                throw new Problem(413, "a statement may have at most " + MOST_ENTRIES + " lines" + OTHERWISE);
            }
            return new Reconciliation(desk, opened, request, Instant.now()).run(statement, MOST_ENTRIES);
        } finally {
            turn.release();
        }
    }

    private static Statement read(Call call, String name, Desk.Opened opened) {
        Profile profile = new Profile(
                call.query("currency"),
                call.query("encoding"),
                Parameters.constant(call, "date_order", Profile.DateOrder.class),
                Parameters.constant(call, "decimal_mark", Profile.DecimalMark.class),
                Parameters.constant(call, "debit_sign", Profile.Sign.class),
                call.query("sheet"),
                call.query("member"),
                Map.of());
        try {
            Path file = Files.createTempFile("twinbook-statement", null);
            try {
                Files.write(file, call.body());
                return StatementFile.read(
                        file,
                        profile,
                        new Currencies(opened.assets()),
                        Reconciliation.defaultCurrency(opened),
                        MOST_BYTES);
            } catch (StatementException e) {
                throw new Problem(400, String.valueOf(e.in(name).getMessage()));
            } finally {
                Files.delete(file);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
