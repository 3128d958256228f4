package dev.twinbook.app.cli;

import dev.twinbook.app.Failure;
import dev.twinbook.app.cli.finance.FinanceCommands;
import dev.twinbook.app.cli.recovery.RecoveryCommands;
import dev.twinbook.app.cli.start.StartCommands;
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
import java.util.List;
import java.util.Properties;
import java.util.stream.Stream;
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
        subcommands = DemoCommand.class)
public final class Main {
    private static final List<Class<?>> EVERYDAY_COMMANDS = List.of(
            CompletionCommand.class,
            SubmitCommand.class,
            StatusCommand.class,
            AddSetCommand.class,
            AccountCommand.class,
            OrderCommand.class,
            TokensCommand.class,
            EndpointsCommand.class,
            NotificationsCommand.class,
            FindCommand.class,
            AlertsCommand.class,
            ActivityCommand.class,
            RoutesCommand.class,
            SwitchesCommand.class,
            MerchantsCommand.class,
            StepsCommand.class,
            ApprovalsCommand.class,
            DecisionCommand.Approve.class,
            DecisionCommand.Decline.class,
            EventsCommand.class);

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
        CommandLine twinbook = new CommandLine(new Main());
        Stream.of(StartCommands.ALL, EVERYDAY_COMMANDS, FinanceCommands.ALL, RecoveryCommands.ALL)
                .flatMap(List::stream)
                .forEach(twinbook::addSubcommand);
        return twinbook.setExpandAtFiles(false).setCaseInsensitiveEnumValuesAllowed(true);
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
