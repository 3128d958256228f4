package dev.twinbook.replication.cities;

import dev.twinbook.runtime.database.PostgresSettings;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;

/** The way from one site to a database, which a test can slow down or turn into a black hole. */
final class BreakableLink implements AutoCloseable {
    private final ServerSocket listener;
    private final List<Socket> sockets = new CopyOnWriteArrayList<>();
    private final dev.twinbook.sandbox.DatabaseAddress target;
    volatile boolean cut;

    /** How many times something was sent towards the database, by the client's port. */
    final Map<Integer, AtomicInteger> requests = new ConcurrentHashMap<>();

    BreakableLink(dev.twinbook.sandbox.DatabaseAddress target) {
        this.target = target;
        try {
            listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        inBackground(() -> {
            while (true) {
                join(listener.accept());
            }
        });
    }

    PostgresSettings settings() {
        return new PostgresSettings(
                target.uri().replace(":" + target.port() + "/", ":" + listener.getLocalPort() + "/"));
    }

    private void join(Socket client) throws IOException {
        sockets.add(client);
        try {
            Socket server = new Socket(target.host(), target.port());
            sockets.add(server);
            AtomicInteger count = requests.computeIfAbsent(server.getLocalPort(), port -> new AtomicInteger());
            inBackground(() -> pump(client, server, count));
            inBackground(() -> pump(server, client, new AtomicInteger()));
        } catch (IOException databaseIsDown) {
            client.close();
        }
    }

    /** What is held up in a cut arrives late once it heals, as over a real network. */
    private Void pump(Socket from, Socket to, AtomicInteger count) throws Exception {
        try (from;
                to) {
            to.setTcpNoDelay(true);
            byte[] buffer = new byte[1 << 16];
            for (int size; (size = from.getInputStream().read(buffer)) > 0; ) {
                while (cut && !listener.isClosed()) {
                    Thread.sleep(20);
                }
                count.incrementAndGet();
                to.getOutputStream().write(buffer, 0, size);
            }
        }
        return null;
    }

    private static void inBackground(Callable<Void> job) {
        Thread thread = new Thread(new java.util.concurrent.FutureTask<>(job));
        thread.setDaemon(true);
        thread.start();
    }

    @Override
    public void close() throws IOException {
        listener.close();
        for (Socket socket : sockets) {
            socket.close();
        }
    }
}
