package dev.twinbook.app.cli.finance;

import java.util.List;

/** The subcommands that report, reconcile, settle and close, in the order of the help. */
public final class FinanceCommands {
    public static final List<Class<?>> ALL = List.of(
            ImportCommand.class,
            StatementCommand.class,
            ReconcileCommand.class,
            BreaksCommand.class,
            ResolveCommand.class,
            ReportCommand.class,
            PayoutToCommand.class,
            SettleCommand.class,
            PaymentFileCommand.class,
            ChartCommand.class,
            CloseCommand.class);

    private FinanceCommands() {}
}
