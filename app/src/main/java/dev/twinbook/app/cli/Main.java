package dev.twinbook.app.cli;

import dev.twinbook.app.Failure;
import dev.twinbook.app.cli.finance.BreaksCommand;
import dev.twinbook.app.cli.finance.CloseCommand;
import dev.twinbook.app.cli.finance.PayoutToCommand;
import dev.twinbook.app.cli.finance.ReconcileCommand;
import dev.twinbook.app.cli.finance.ReportCommand;
import dev.twinbook.app.cli.finance.ResolveCommand;
import dev.twinbook.app.cli.finance.SettleCommand;
import dev.twinbook.app.cli.finance.StatementCommand;
import dev.twinbook.app.cli.recovery.AuditCommand;
import dev.twinbook.app.cli.recovery.BackupCommand;
import dev.twinbook.app.cli.recovery.DrillCommand;
import dev.twinbook.app.cli.recovery.FailoverCommand;
import dev.twinbook.app.cli.recovery.FindingsCommand;
import dev.twinbook.app.cli.recovery.RebuildCommand;
import dev.twinbook.app.cli.recovery.RepairLogCommand;
import dev.twinbook.app.cli.recovery.RestoreCommand;
import dev.twinbook.app.cli.recovery.ResumeCommand;
import dev.twinbook.app.cli.recovery.SetAsideCommand;
import dev.twinbook.app.cli.start.ConfigCommand;
import dev.twinbook.app.cli.start.SandboxCommand;
import dev.twinbook.app.cli.start.ServeCommand;
import dev.twinbook.app.cli.start.UpCommand;
import dev.twinbook.audit.backup.BackupException;
import dev.twinbook.runtime.DamagedLogException;
import dev.twinbook.runtime.UnavailableException;
import dev.twinbook.sandbox.SandboxException;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.Properties;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ScopeType;

/** The {@code twinbook} command. */
@Command(
        name = "twinbook",
        description = "A payments ledger that keeps working when a city does not.",
        scope = ScopeType.INHERIT,
        mixinStandardHelpOptions = true,
        versionProvider = Main.Version.class,
        usageHelpWidth = 100,
        sortOptions = false,
        footerHeading = "%nExample:%n",
        footer = "  twinbook demo",
        exitCodeListHeading = "%nExit codes:%n",
        exitCodeList = {
            "0:fine",
            "1:the job found something: a rejection, a difference, a break",
            "2:wrong usage or input",
            "3:the service cannot be reached"
        },
        subcommands = {
            DemoCommand.class,
            UpCommand.class,
            SandboxCommand.class,
            ServeCommand.class,
            ConfigCommand.class,
            CompletionCommand.class,
            SubmitCommand.class,
            StatusCommand.class,
            FailoverCommand.class,
            SetAsideCommand.class,
            AddSetCommand.class,
            AccountCommand.class,
            OrderCommand.class,
            TokensCommand.class,
            EndpointsCommand.class,
            NotificationsCommand.class,
            FindCommand.class,
            AlertsCommand.class,
            RoutesCommand.class,
            SwitchesCommand.class,
            MerchantsCommand.class,
            StepsCommand.class,
            StatementCommand.class,
            ReconcileCommand.class,
            BreaksCommand.class,
            ResolveCommand.class,
            AuditCommand.class,
            FindingsCommand.class,
            RebuildCommand.class,
            RepairLogCommand.class,
            ReportCommand.class,
            EventsCommand.class,
            BackupCommand.class,
            RestoreCommand.class,
            ResumeCommand.class,
            DrillCommand.class,
            PayoutToCommand.class,
            SettleCommand.class,
            CloseCommand.class,
        })
public final class Main {
    private Main() {}

    public static void main(String[] arguments) {
        System.exit(run(writer(FileDescriptor.out), writer(FileDescriptor.err), arguments));
    }

    /** Runs one command, and returns its exit code. */
    public static int run(PrintWriter out, PrintWriter err, String... arguments) {
        try {
            return commandLine()
                    .setOut(out)
                    .setErr(err)
                    .setParameterExceptionHandler((e, given) -> misused(e))
                    .setExecutionExceptionHandler((e, command, parsed) -> failed(e, err))
                    .execute(arguments);
        } finally {
            out.flush();
            err.flush();
        }
    }

    static CommandLine commandLine() {
        return new CommandLine(new Main()).setExpandAtFiles(false).setCaseInsensitiveEnumValuesAllowed(true);
    }

    private static int misused(CommandLine.ParameterException e) {
        CommandLine command = e.getCommandLine();
        command.getErr().println("twinbook: " + e.getMessage());
        if (e.getMessage() != null && e.getMessage().contains("subcommand")) {
            command.usage(command.getErr());
        } else {
            CommandLine.UnmatchedArgumentException.printSuggestions(e, command.getErr());
            command.getErr().println("See '" + command.getCommandSpec().qualifiedName() + " --help'.");
        }
        return Failure.USAGE;
    }

    private static int failed(Exception e, PrintWriter err) throws Exception {
        int exitCode;
        if (e instanceof Failure failure) {
            exitCode = failure.exitCode();
        } else if (e instanceof UnavailableException || e instanceof SandboxException) {
            exitCode = Failure.UNREACHABLE;
        } else if (e instanceof BackupException refusal) {
            exitCode = refusal.isDamage() ? Failure.FOUND : Failure.USAGE;
        } else if (e instanceof DamagedLogException) {
            exitCode = Failure.FOUND;
        } else {
            throw e;
        }
        err.println("twinbook: " + e.getMessage());
        return exitCode;
    }

    private static PrintWriter writer(FileDescriptor stream) {
        return new PrintWriter(new FileOutputStream(stream), true, StandardCharsets.UTF_8);
    }

    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() throws IOException {
            try (InputStream in = Main.class.getResourceAsStream("build.properties")) {
                Properties build = new Properties();
                build.load(in);
                return new String[] {"twinbook " + build.getProperty("version")};
            }
        }
    }
}
