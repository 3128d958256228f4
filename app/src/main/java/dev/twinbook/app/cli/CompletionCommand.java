package dev.twinbook.app.cli;

import dev.twinbook.app.cli.common.Subcommand;
import picocli.AutoComplete;
import picocli.CommandLine.Command;

@Command(
        name = "completion",
        description = "Print a script that makes bash or zsh complete commands and options.",
        footer = "  twinbook completion > ~/.local/share/bash-completion/completions/twinbook")
final class CompletionCommand extends Subcommand {
    @Override
    public Integer call() {
        out().print(AutoComplete.bash("twinbook", Main.commandLine()));
        return 0;
    }
}
