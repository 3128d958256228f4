package dev.twinbook.gateway.rpc;

import dev.twinbook.gateway.access.Allowlist;
import dev.twinbook.ledger.rules.StateTable;
import dev.twinbook.ledger.writer.LocalWriters;
import dev.twinbook.ledger.writer.RetryReplies;
import dev.twinbook.runtime.UnavailableException;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpConnection;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.net.KeyCertOptions;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Takes other nodes' commands and reads to this node's own writers. It never forwards them, so none can circle between nodes. */
@SuppressWarnings("FutureReturnValueIgnored") // A failure becomes the answer.
public final class RpcServer implements AutoCloseable {
    private static final int MAX_CONNECTIONS = 512;
    private static final Logger LOG = LoggerFactory.getLogger(RpcServer.class);

    private final Vertx vertx = RpcSession.newEventLoop();
    private final LocalWriters own;
    private final int port;
    private final Set<HttpConnection> notUpgraded = new HashSet<>();
    private int sessions;

    public RpcServer(InetSocketAddress address, RpcCredentials credentials, Allowlist allowlist, LocalWriters own) {
        this.own = own;
        HttpServerOptions options = new HttpServerOptions()
                .setHttp2ClearTextEnabled(false)
                .setUseAlpn(false)
                .setPerMessageWebSocketCompressionSupported(false)
                .setPerFrameWebSocketCompressionSupported(false)
                .setWebSocketClosingTimeout(0)
                .setMaxWebSocketMessageSize(RpcSession.MAX_PACKET_BYTES)
                .setReadIdleTimeout(RpcSession.IDLE_SECONDS)
                .setSsl(credentials.identity() != null)
                .setKeyCertOptions(credentials.identity() == null ? null : KeyCertOptions.wrap(credentials.identity()));
        options.setSslHandshakeTimeout(RpcSession.TIMEOUT.toSeconds());
        try {
            port = vertx.createHttpServer(options)
                    .exceptionHandler(failure -> LOG.debug("a connection to the lane has failed", failure))
                    .connectionHandler(connection -> admit(connection, allowlist))
                    .requestHandler(request -> upgrade(request, credentials.secret()))
                    .listen(address.getPort(), address.getAddress().getHostAddress())
                    .toCompletionStage()
                    .toCompletableFuture()
                    .join()
                    .actualPort();
        } catch (CompletionException e) {
            close();
            throw new UnavailableException(
                    "cannot listen on the lane address " + address + ": " + RetryReplies.explain(e), e);
        }
    }

    public int port() {
        return port;
    }

    private void admit(HttpConnection connection, Allowlist allowlist) {
        if (notUpgraded.size() + sessions >= MAX_CONNECTIONS
                || !allowlist.admits(connection.remoteAddress().hostAddress(), List.of())) {
            connection.close();
            return;
        }
        notUpgraded.add(connection);
        vertx.setTimer(RpcSession.TIMEOUT.toMillis(), timer -> {
            if (notUpgraded.remove(connection)) {
                connection.close();
            }
        });
    }

    private void upgrade(HttpServerRequest request, String secret) {
        if (notUpgraded.contains(request.connection()) && RpcSession.PATH.equals(request.path())) {
            request.toWebSocket().onSuccess(socket -> {
                notUpgraded.remove(request.connection());
                serve(new RpcSession(socket), secret);
            });
        } else {
            request.response().setStatusCode(404).end();
        }
    }

    private void serve(RpcSession session, String secret) {
        sessions++;
        session.ended.future().onSuccess(why -> {
            sessions--;
            LOG.debug("a connection to the lane has ended: {}", why);
        });
        session.start(
                secret,
                false,
                (number, request) -> CompletableFuture.completedFuture(request)
                        .thenCompose(this::answer)
                        .exceptionally(failure -> () -> RpcMessages.refusal(RetryReplies.explain(failure)))
                        .thenAccept(answer -> session.post(number, answer)));
    }

    /** The answer is encoded later, off the writer's thread. */
    private CompletableFuture<Supplier<byte[]>> answer(ByteBuffer request) {
        long kind = request.getLong();
        String set = Packer.text(request);
        if (!own.has(set)) {
            throw new UnavailableException("the node that was asked does not know the Set " + set + " yet");
        }
        if (kind == RpcMessages.COMMANDS) {
            return own.of(set)
                    .send(RpcMessages.callerIn(request), RpcMessages.commandsIn(request, set))
                    .thenApply(replies -> () -> RpcMessages.replies(replies));
        }
        StateTable<?> table = RpcMessages.tableIn(request);
        return own.read(set, table, Packer.text(request)).thenApply(found -> () -> RpcMessages.found(table, found));
    }

    @Override
    public void close() {
        vertx.close().await();
    }
}
