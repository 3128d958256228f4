package dev.twinbook.app.cli.start;

import java.util.List;

/** The subcommands that start and configure Twinbook, in the order of the help. */
public final class StartCommands {
    public static final List<Class<?>> ALL =
            List.of(UpCommand.class, SandboxCommand.class, ServeCommand.class, ConfigCommand.class);

    private StartCommands() {}
}
