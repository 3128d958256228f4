package dev.twinbook.app.cli.start;

import dev.twinbook.app.Failure;
import dev.twinbook.app.config.Address;
import java.io.IOException;
import java.net.Socket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** What the checks of a deployment's servers have found. Each entry is a sentence that names the server. */
final class ServerFaults {
    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(10);

    /** Wrong settings and missing rights, each with its remedy. */
    final Set<String> problems = new LinkedHashSet<>();

    /** Servers that are down, or that refuse the login. */
    final Set<String> unreachable = new LinkedHashSet<>();

    /** What a node can run with. */
    final Set<String> warnings = new LinkedHashSet<>();

    /** Ends the command if there is a problem, or else if a server is unreachable. */
    void requireNone() {
        Failure.refuseIfAny(problems);
        if (!unreachable.isEmpty()) {
            throw Failure.unreachable(String.join("\ntwinbook: ", unreachable));
        }
    }

    /**
     * Whether enough of a server's addresses take a connection. If not, it is noted as unreachable.
     *
     * @param ifTooFew added to that note when some addresses answer
     */
    boolean listens(String server, List<Address> addresses, int needed, String ifTooFew) {
        List<Address> silent = new ArrayList<>();
        int answered = 0;
        for (Address address : addresses) {
            try (Socket socket = new Socket()) {
                socket.connect(address.resolve(), (int) CONNECT_TIMEOUT.toMillis());
                if (++answered == needed) {
                    return true;
                }
            } catch (IOException tryTheNext) {
                silent.add(address);
            }
        }
        unreachable.add("cannot reach " + server + " at " + silent + (answered == 0 ? "" : ifTooFew));
        return false;
    }
}
