package dev.twinbook.app.cli.finance;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import com.fasterxml.jackson.databind.JsonNode;
import dev.twinbook.app.Failure;
import dev.twinbook.app.cli.common.Subcommand;
import dev.twinbook.app.cli.common.Target;
import dev.twinbook.app.client.FileSubmission;
import dev.twinbook.app.client.HttpCalls;
import dev.twinbook.app.client.ProgressLines;
import dev.twinbook.app.client.RemoteImportTarget;
import dev.twinbook.finance.imports.AccountImport;
import dev.twinbook.finance.imports.FileCheck;
import dev.twinbook.finance.imports.ImportKind;
import dev.twinbook.finance.imports.ImportTarget;
import dev.twinbook.finance.imports.TransferImport;
import dev.twinbook.finance.table.BadFileException;
import dev.twinbook.ledger.command.Currencies;
import dev.twinbook.schemas.json.Json;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "import",
        description = "Import accounts with opening balances, or past transfers. With any bad row, nothing is sent.",
        footer = "  twinbook import accounts examples/import/accounts.csv --on 2025-12-31")
final class ImportCommand extends Subcommand {
    private static final Duration TIMEOUT = Duration.ofMinutes(2);

    private enum Content {
        ACCOUNTS,
        TRANSFERS
    }

    @Parameters(index = "0", paramLabel = "accounts|transfers", description = "What the file holds.")
    private Content content = Content.ACCOUNTS;

    @Parameters(index = "1", paramLabel = "FILE", description = "CSV or XLSX, with amounts in major units.")
    private Path file = Path.of("");

    @Option(names = "--on", paramLabel = "DATE", description = "For accounts: the day of the opening balances.")
    private @Nullable LocalDate on;

    @Option(names = "--dry-run", description = "Check the file against the ledger, and send nothing.")
    private boolean dryRun;

    @Option(names = "--json", description = "Print JSON, in minor units.")
    private boolean json;

    @Mixin
    private final TableFlags table = new TableFlags();

    @Mixin
    private final Target target = new Target();

    private long accepted;
    private long awaiting;

    @Override
    public Integer call() throws IOException {
        if ((content == Content.ACCOUNTS) != (on != null)) {
            throw Failure.usage("accounts need --on DATE, and transfers do not take it");
        }
        HttpCalls api = target.api();
        ImportTarget ledger = new RemoteImportTarget(api);
        ImportTarget.Settings settings = ledger.settings();
        ImportKind kind = on == null ? new TransferImport(settings) : new AccountImport(settings, on);
        ProgressLines progress = new ProgressLines(err());
        try (FileChannel spool =
                FileChannel.open(Files.createTempFile("twinbook-import", null), READ, WRITE, DELETE_ON_CLOSE)) {
            FileCheck.Outcome checked = check(kind, ledger, spool, progress);
            if (!dryRun) {
                FileSubmission.notAwaitingApprovals(api, TIMEOUT)
                        .run(Channels.newInputStream(spool.position(0)), replies -> {
                            requireAccepted(replies);
                            progress.at("commands imported", accepted, checked.commands());
                        });
            }
            if (awaiting > 0) {
                throw Failure.found("commands imported: " + accepted + "; commands that await an approval: " + awaiting
                        + ". See 'twinbook approvals', and run this again once they are approved");
            }
            print(checked, new Currencies(settings.assets()));
        }
        return 0;
    }

    private FileCheck.Outcome check(ImportKind kind, ImportTarget ledger, FileChannel spool, ProgressLines progress) {
        FileCheck.Outcome checked;
        try {
            checked = FileCheck.run(file, table.options(), kind, ledger, spool, progress);
        } catch (BadFileException e) {
            throw Failure.usage(e.getMessage() + "; nothing was imported");
        } catch (IOException e) {
            throw Failure.unreadable(file, e);
        }
        checked.faults().forEach(fault -> err().println(file + ", " + fault));
        if (!checked.faults().isEmpty()) {
            throw Failure.usage(
                    "bad rows: " + checked.faults().size() + " of " + checked.rows() + "; nothing was imported");
        }
        return checked;
    }

    private void requireAccepted(List<JsonNode> replies) {
        boolean rejected = false;
        for (JsonNode reply : replies) {
            String status = reply.path("status").asText();
            accepted += status.equals("accepted") ? 1 : 0;
            awaiting += status.equals("pending") ? 1 : 0;
            // The account itself may be what awaits an approval.
            boolean tooEarly = awaiting > 0 && reply.path("reason").asText().equals("unknown_account");
            if (status.equals("rejected") && !tooEarly) {
                rejected = true;
                err().println(reply);
            }
        }
        if (rejected) {
            throw Failure.found("the ledger changed after the check, so the import stopped after " + accepted
                    + " commands; run it again to see which rows are bad now");
        }
    }

    private void print(FileCheck.Outcome checked, Currencies currencies) {
        int earlier = checked.rows() - checked.newRows();
        if (json) {
            out().println(Json.write(new TreeMap<>(Map.of(
                    "rows",
                    checked.rows(),
                    "new",
                    checked.newRows(),
                    "already_imported",
                    earlier,
                    "dry_run",
                    dryRun,
                    "totals",
                    checked.totals(),
                    "metadata",
                    checked.metadataKeys()))));
            return;
        }
        out().println("Rows: " + checked.rows() + (dryRun ? ". To import: " : ". Imported: ") + checked.newRows()
                + ". Already there: " + earlier + ".");
        checked.totals()
                .forEach((currency, sum) -> out().println(
                                "Total: " + currencies.major(sum, currency).toPlainString() + " " + currency));
        if (!checked.metadataKeys().isEmpty()) {
            out().println("Metadata columns: " + Json.write(checked.metadataKeys()));
        }
    }
}
