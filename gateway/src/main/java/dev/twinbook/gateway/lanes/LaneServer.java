package dev.twinbook.gateway.lanes;

import dev.twinbook.gateway.access.Allowlist;
import dev.twinbook.ledger.UnavailableException;
import dev.twinbook.ledger.rules.Table;
import dev.twinbook.ledger.writer.LocalWriters;
import dev.twinbook.ledger.writer.Retries;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Takes other nodes' commands and reads to this node's own writers. It passes nothing on, so nothing goes in a loop. */
@SuppressWarnings("FutureReturnValueIgnored") // A failure becomes the answer.
public final class LaneServer implements AutoCloseable {
    private static final int MAX_CONNECTIONS = 512;
    private static final Logger LOG = LoggerFactory.getLogger(LaneServer.class);

    private final ServerSocket server;
    private final LaneKeys keys;
    private final Allowlist allowlist;
    private final LocalWriters own;
    private final Set<Socket> callers = ConcurrentHashMap.newKeySet();

    public LaneServer(InetSocketAddress address, LaneKeys keys, Allowlist allowlist, LocalWriters own) {
        this.keys = keys;
        this.allowlist = allowlist;
        this.own = own;
        try {
            server = new ServerSocket(address.getPort(), 0, address.getAddress());
        } catch (IOException e) {
            throw new UnavailableException("cannot listen on the lane address " + address + ": " + e.getMessage(), e);
        }
        spawn(this::accept);
    }

    public int port() {
        return server.getLocalPort();
    }

    private void accept() {
        while (!server.isClosed()) {
            try {
                Socket caller = server.accept();
                if (callers.size() < MAX_CONNECTIONS
                        && allowlist.admits(caller.getInetAddress().getHostAddress(), List.of())) {
                    callers.add(caller);
                    spawn(() -> serve(caller));
                } else {
                    caller.close();
                }
            } catch (IOException e) {
                LOG.debug("the lane took no connection", e);
                LockSupport.parkNanos(Duration.ofMillis(100).toNanos());
            }
        }
    }

    private void serve(Socket caller) {
        try (caller) {
            Conversation conversation = new Conversation(new Wire(caller, keys, false));
            conversation.listen((number, question) -> CompletableFuture.completedFuture(question)
                    .thenCompose(this::answer)
                    .exceptionally(failure -> () -> Messages.refusal(Retries.explain(failure)))
                    .thenAccept(answer -> conversation.post(number, answer)));
        } catch (IOException e) {
            LOG.debug("the lane from {} has ended", caller.getRemoteSocketAddress(), e);
        } finally {
            callers.remove(caller);
        }
    }

    /** The answer is encoded later, off the writer's thread. */
    private CompletableFuture<Supplier<byte[]>> answer(ByteBuffer question) {
        long kind = question.getLong();
        String set = Packer.text(question);
        if (!own.has(set)) {
            throw new UnavailableException("the node that was asked does not know the Set " + set + " yet");
        }
        if (kind == Messages.COMMANDS) {
            return own.of(set)
                    .send(Messages.callerIn(question), Messages.commandsIn(question, set))
                    .thenApply(replies -> () -> Messages.replies(replies));
        }
        Table<?> table = Messages.tableIn(question);
        return own.read(set, table, Packer.text(question)).thenApply(found -> () -> Messages.found(table, found));
    }

    private static void spawn(Runnable task) {
        Thread thread = new Thread(task, "lane-in");
        thread.setDaemon(true);
        thread.start();
    }

    @Override
    public void close() {
        Wire.closeQuietly(server);
        callers.forEach(Wire::closeQuietly);
    }
}
