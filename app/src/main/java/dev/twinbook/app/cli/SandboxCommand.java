package dev.twinbook.app.cli;

import dev.twinbook.app.local.Part;
import dev.twinbook.app.local.SandboxOrder;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "sandbox",
        description = "Kill (-9) or restart a city of a running sandbox, or one part of it.",
        footer = {"  twinbook sandbox kill local kafka", "  twinbook sandbox start local"})
final class SandboxCommand extends Subcommand {
    @Parameters(index = "0", paramLabel = "kill|start", description = "Start returns once the parts answer.")
    private SandboxOrder.Action action = SandboxOrder.Action.START;

    @Parameters(index = "1", paramLabel = "CITY", description = "The city, such as local.")
    private String city = "";

    @Parameters(
            index = "2",
            arity = "0..1",
            paramLabel = "PART",
            description = "nodes, postgres, kafka or redis (default: all).")
    private @Nullable Part part;

    @Option(names = "--dir", paramLabel = "DIR", description = "The sandbox's folder (default: ${DEFAULT-VALUE}).")
    private Path dir = Path.of(Target.USUAL_FOLDER);

    @Override
    public Integer call() {
        new SandboxOrder(action, city, part).sendTo(dir);
        return 0;
    }
}
