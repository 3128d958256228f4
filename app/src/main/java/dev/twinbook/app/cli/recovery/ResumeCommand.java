package dev.twinbook.app.cli.recovery;

import com.fasterxml.jackson.databind.JsonNode;
import dev.twinbook.app.cli.common.EachNode;
import dev.twinbook.app.cli.common.PlainText;
import dev.twinbook.app.cli.common.Subcommand;
import dev.twinbook.app.cli.common.Target;
import dev.twinbook.app.client.HttpCalls;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "resume",
        description = "Let calls to banks and merchants, and settlement, go on after a restore. It is logged.",
        footer = "  twinbook resume --reason 'reconciled with every bank'")
final class ResumeCommand extends Subcommand {
    @Mixin
    private final Target target = new Target();

    @Option(names = "--reason", paramLabel = "TEXT", description = "What was checked, for the log.")
    private String reason = "";

    @Option(names = "--json", description = "Print JSON.")
    private boolean json;

    @Override
    public Integer call() {
        JsonNode pause = EachNode.onAny(target, "resume?reason=" + HttpCalls.segment(reason), out(), err());
        out().println(json ? pause.toString() : PlainText.of(pause));
        return 0;
    }
}
