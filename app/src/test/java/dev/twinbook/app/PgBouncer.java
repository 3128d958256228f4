package dev.twinbook.app;

import dev.twinbook.sandbox.ChildProcess;
import dev.twinbook.sandbox.Ports;
import dev.twinbook.sandbox.ServerFolder;
import dev.twinbook.sandbox.UnprivilegedUser;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;

/** A real PgBouncer in transaction mode, with the pool that the manual asks for. Each transaction gets another session. */
final class PgBouncer implements AutoCloseable {
    final int port = Ports.free();

    private final ChildProcess process;

    PgBouncer(ServerFolder folder, int serverPort, String user, String password) {
        folder.write("password", "\"%s\" \"%s\"\n".formatted(user, password));
        folder.write("pgbouncer.ini", """
                [databases]
                * = host=127.0.0.1 port=%s
                [pgbouncer]
                listen_addr = 127.0.0.1
                listen_port = %s
                unix_socket_dir =
                auth_type = scram-sha-256
                auth_file = %s
                pool_mode = transaction
                default_pool_size = 20
                server_round_robin = 1
                """.formatted(serverPort, port, folder.resolve("password")));
        List<String> command = new ArrayList<>(UnprivilegedUser.prefix(folder));
        // Debian keeps it off an ordinary user's path.
        command.addAll(List.of("sh", "-c", "PATH=$PATH:/usr/sbin exec pgbouncer \"$0\""));
        command.add(folder.resolve("pgbouncer.ini").toString());
        process = new ChildProcess(folder, "pgbouncer");
        process.start(command);
        process.awaitReady(this::listens);
    }

    private boolean listens() {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            return socket.isConnected();
        } catch (IOException notYet) {
            return false;
        }
    }

    @Override
    public void close() {
        process.kill();
    }
}
