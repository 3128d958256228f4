package dev.twinbook.app.cli.recovery;

import java.util.List;

/** The subcommands that check, repair, back up and fail over, in the order of the help. */
public final class RecoveryCommands {
    public static final List<Class<?>> ALL = List.of(
            FailoverCommand.class,
            SetAsideCommand.class,
            AuditCommand.class,
            FindingsCommand.class,
            RebuildCommand.class,
            ReplayCommand.class,
            MonthsCommand.class,
            RepairLogCommand.class,
            BackupCommand.class,
            RestoreCommand.class,
            ResumeCommand.class,
            DrillCommand.class);

    private RecoveryCommands() {}
}
