package dev.twinbook.app.cli.start;

import dev.twinbook.app.Failure;
import dev.twinbook.app.cli.common.Subcommand;
import dev.twinbook.app.cli.common.Target;
import dev.twinbook.app.local.SandboxRequest;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "sandbox",
        description = "Kill, stop or start a part of a running sandbox, cut or heal a link, or add a node.",
        footer = {
            "  twinbook sandbox kill shanghai",
            "  twinbook sandbox start shanghai node-2",
            "  twinbook sandbox cut shanghai tianjin --one-way",
            "  twinbook sandbox add shanghai"
        })
final class SandboxCommand extends Subcommand {
    @Parameters(
            index = "0",
            paramLabel = "ACTION",
            description = "kill (-9), stop (cleanly), start (returns once it answers), cut, heal, or add (a node).")
    private SandboxRequest.Action action = SandboxRequest.Action.START;

    @Parameters(index = "1", paramLabel = "CITY", description = "A city, such as local, or witness.")
    private String site = "";

    @Parameters(
            index = "2",
            arity = "0..1",
            paramLabel = "PART",
            description = "nodes, postgres, kafka, redis, or a node such as node-2. To cut or heal: the city or witness"
                    + " at the other end. Default: all.")
    private @Nullable String part;

    @Option(names = "--one-way", description = "Cut or heal only the connections that CITY opens.")
    private boolean oneWay;

    @Option(names = "--dir", paramLabel = "DIR", description = "The sandbox's folder (default: ${DEFAULT-VALUE}).")
    private Path dir = Path.of(Target.DEFAULT_FOLDER);

    @Override
    public Integer call() {
        if (oneWay && action != SandboxRequest.Action.CUT && action != SandboxRequest.Action.HEAL) {
            throw Failure.usage("--one-way goes with cut or heal");
        }
        if (part != null && action == SandboxRequest.Action.ADD) {
            throw Failure.usage("add takes only a city; the sandbox names the new node");
        }
        new SandboxRequest(action, site, part, oneWay).sendTo(dir);
        return 0;
    }
}
