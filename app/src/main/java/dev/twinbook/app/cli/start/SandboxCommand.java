package dev.twinbook.app.cli.start;

import dev.twinbook.app.Failure;
import dev.twinbook.app.cli.common.Subcommand;
import dev.twinbook.app.cli.common.Target;
import dev.twinbook.app.local.ControlClient;
import dev.twinbook.app.local.SandboxRequest;
import java.nio.file.Path;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "sandbox",
        description = {
            "Kill, stop or start a part of a running sandbox, cut or heal a link, or add a node.",
            "In a light sandbox, also move the clock on, or empty the books."
        },
        footer = {
            "  twinbook sandbox kill shanghai",
            "  twinbook sandbox start shanghai node-2",
            "  twinbook sandbox cut shanghai tianjin --one-way",
            "  twinbook sandbox add shanghai",
            "  twinbook sandbox advance P30D",
            "  twinbook sandbox reset"
        })
final class SandboxCommand extends Subcommand {
    @Parameters(
            index = "0",
            paramLabel = "ACTION",
            description =
                    "kill (-9), stop (cleanly), start (returns once it answers), cut, heal, add (a node), advance or reset.")
    private String action = "";

    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "CITY",
            description = "A city, such as local, or witness. To advance: a duration, such as P30D or PT2H.")
    private @Nullable String subject;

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
        String word = action.toLowerCase(Locale.ROOT);
        if (oneWay && !word.equals("cut") && !word.equals("heal")) {
            throw Failure.usage("--one-way goes with cut or heal");
        }
        switch (word) {
            case "advance" -> advance();
            case "reset" -> reset();
            default ->
                actOnSite(Stream.of(SandboxRequest.Action.values())
                        .filter(known -> known.name().equalsIgnoreCase(word))
                        .findFirst()
                        .orElseThrow(() ->
                                Failure.usage("ACTION must be kill, stop, start, cut, heal, add, advance or reset")));
        }
        return 0;
    }

    private void advance() {
        if (subject == null || part != null) {
            throw Failure.usage("advance takes one duration, such as P30D");
        }
        out().println(new ControlClient(dir).advance(subject));
    }

    private void reset() {
        if (subject != null) {
            throw Failure.usage("reset empties the whole sandbox, and takes no city");
        }
        new ControlClient(dir).reset();
    }

    private void actOnSite(SandboxRequest.Action asked) {
        if (subject == null) {
            throw Failure.usage(action + " needs a CITY, such as local");
        }
        if (part != null && asked == SandboxRequest.Action.ADD) {
            throw Failure.usage("add takes only a city; the sandbox names the new node");
        }
        new SandboxRequest(asked, subject, part, oneWay).sendTo(dir);
    }
}
