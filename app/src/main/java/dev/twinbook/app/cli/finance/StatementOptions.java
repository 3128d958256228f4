package dev.twinbook.app.cli.finance;

import dev.twinbook.app.Failure;
import dev.twinbook.app.config.ConfigFile;
import dev.twinbook.finance.reconcile.Reconciliation;
import dev.twinbook.finance.reconcile.source.ReconciliationSource;
import dev.twinbook.finance.statement.Statement;
import dev.twinbook.finance.statement.read.StatementFile;
import dev.twinbook.finance.statement.read.StatementFolder;
import dev.twinbook.finance.statement.read.StatementProfile;
import dev.twinbook.finance.table.BadFileException;
import dev.twinbook.finance.table.FileSearch;
import dev.twinbook.finance.table.TableOptions;
import dev.twinbook.finance.table.TablePreview;
import dev.twinbook.ledger.command.Currencies;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** An outside statement, and the options that say how to read it. */
final class StatementOptions {
    @Parameters(index = "0", paramLabel = "FILE", description = "The statement, as it was downloaded.")
    private Path file = Path.of("");

    @Option(
            names = "--currency",
            paramLabel = "CODE",
            description = "The currency of a file that names none. A file in another is refused.")
    private @Nullable String currency;

    @Option(
            names = "--debit-sign",
            paramLabel = "SIGN",
            description = "Whether an ordinary debit is written positive or negative.")
    private StatementProfile.@Nullable Sign debitSign;

    @Option(
            names = "--profile",
            paramLabel = "FILE",
            description = "A YAML file with these options and a bank's headings. It replaces a saved profile.")
    private @Nullable Path profile;

    @Mixin
    private final TableFlags table = new TableFlags();

    String fileName() {
        return String.valueOf(file.getFileName());
    }

    /**
     * @param defaultCurrency for where neither the file, the options nor their profile name one
     * @param saved the ledger's profile for the account or channel
     */
    Statement read(Currencies currencies, @Nullable String defaultCurrency, StatementProfile saved) {
        try {
            return parse(currencies, defaultCurrency, saved);
        } catch (BadFileException e) {
            throw Failure.usage(String.valueOf(e.getMessage()));
        }
    }

    /** Refuses a file that no ledger could read. */
    void requireReadable() {
        if (Files.isDirectory(file)) {
            return;
        }
        try {
            parse(new Currencies(Map.of()), null, StatementProfile.NONE);
        } catch (BadFileException e) {
            if (!e.isAboutCurrency()
                    && !String.valueOf(e.getMessage()).contains("with --member")
                    && !savedProfileMaySettle(e)) {
                throw Failure.usage(String.valueOf(e.getMessage()));
            }
        }
    }

    /** A profile can settle only a table's fault whose remedy is an option. */
    private boolean savedProfileMaySettle(BadFileException fault) {
        if (profile != null || !String.valueOf(fault.getMessage()).contains(" --")) {
            return false;
        }
        try {
            return TablePreview.read(file, table.options(), FileSearch.MAX_UNPACKED_BYTES)
                            .rows()
                            .size()
                    > 1;
        } catch (BadFileException | IOException noTable) {
            return false;
        }
    }

    /** Gives the statements of the folder, the archive or the file to some work. */
    <T> T withFolder(ReconciliationSource.Opened opened, Function<StatementFolder, T> work) {
        try (StatementFolder folder = new StatementFolder(new StatementFolder.Reading(
                profile(opened.savedProfile()),
                new Currencies(opened.assets()),
                Reconciliation.defaultCurrency(opened),
                FileSearch.MAX_UNPACKED_BYTES))) {
            if (Files.isDirectory(file)) {
                folder.addFolder(file, profile);
            } else if (Files.exists(file)) {
                folder.addFile(file, fileName(), file.toString());
            } else {
                throw new NoSuchFileException(file.toString());
            }
            return work.apply(folder);
        } catch (BadFileException e) {
            throw Failure.usage(String.valueOf(e.getMessage()));
        } catch (IOException e) {
            throw Failure.unreadable(file, e);
        }
    }

    private StatementProfile profile(StatementProfile saved) {
        TableOptions how = table.options();
        StatementProfile given = new StatementProfile(
                currency,
                how.encoding(),
                how.dateOrder(),
                how.decimalMark(),
                debitSign,
                how.sheet(),
                how.member(),
                Map.of());
        return given.over(profile == null ? saved : ConfigFile.read(profile, StatementProfile.class));
    }

    private Statement parse(Currencies currencies, @Nullable String defaultCurrency, StatementProfile saved) {
        try {
            return StatementFile.read(file, profile(saved), currencies, defaultCurrency, FileSearch.MAX_UNPACKED_BYTES);
        } catch (IOException e) {
            throw Failure.unreadable(file, e);
        }
    }
}
