package dev.twinbook.gateway.rpc;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.twinbook.ledger.rules.Caller;
import dev.twinbook.ledger.rules.Command;
import dev.twinbook.ledger.rules.StateTable;
import dev.twinbook.ledger.writer.CommandSender;
import dev.twinbook.ledger.writer.FreshReader;
import dev.twinbook.ledger.writer.RetryReplies;
import dev.twinbook.runtime.UnavailableException;
import dev.twinbook.runtime.time.MonotonicClock;
import dev.twinbook.schemas.reply.Reason;
import dev.twinbook.schemas.reply.Reply;
import io.github.resilience4j.circuitbreaker.CircuitBreaker;
import io.github.resilience4j.circuitbreaker.CircuitBreakerConfig;
import io.netty.handler.codec.http.websocketx.WebSocketHandshakeException;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.http.UpgradeRejectedException;
import io.vertx.core.http.WebSocket;
import io.vertx.core.http.WebSocketClient;
import io.vertx.core.http.WebSocketClientOptions;
import io.vertx.core.http.WebSocketConnectOptions;
import io.vertx.core.net.SocketAddress;
import io.vertx.core.net.TrustOptions;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Calls one other node's writers, with a connection, a thread and bounds of its own. No call waits: while there is
 * no connection it refuses at once, and connects in the background.
 */
public final class RpcClient implements CommandSender, FreshReader, AutoCloseable {
    private record PendingCall(int items, int bytes, CompletableFuture<ByteBuffer> answer) {}

    /** A quarter of a writer's queue, so that forwarded commands leave room for its own node's. */
    private static final int MAX_ITEMS_UNDER_WAY = 50_000;

    private static final int MAX_BYTES_UNDER_WAY = 16 << 20;
    private static final Duration BETWEEN_TRIES = Duration.ofMillis(100);
    private static final CircuitBreakerConfig BREAKER = CircuitBreakerConfig.custom()
            .clock(MonotonicClock.INSTANCE)
            .slidingWindow(5, 5, CircuitBreakerConfig.SlidingWindowType.COUNT_BASED)
            .failureRateThreshold(80)
            .waitDurationInOpenState(Duration.ofMillis(500))
            .permittedNumberOfCallsInHalfOpenState(1)
            .build();
    private static final Logger LOG = LoggerFactory.getLogger(RpcClient.class);

    /** It counts tries to connect, since calls without a connection are refused at once anyway. */
    final CircuitBreaker breaker;

    private final String peer;
    private final Supplier<InetSocketAddress> address;
    private final String secret;
    private final Context loop = RpcSession.newEventLoop().getOrCreateContext();
    private final WebSocketClient connector;
    private final Map<Long, PendingCall> underWay = new LinkedHashMap<>();
    private @Nullable RpcSession session;
    /** From the start of a try to connect until the next try may start. */
    private volatile boolean busy;

    private String problem = "it is being connected to";
    private volatile boolean closed;
    private long lastNumber;
    private int items;
    private long bytes;

    /** @param address asked before each connection; it may block, or throw {@link UnavailableException} */
    public RpcClient(String peer, Supplier<InetSocketAddress> address, RpcCredentials credentials) {
        this.peer = peer;
        this.breaker = CircuitBreaker.of("lane to " + peer, BREAKER);
        this.address = address;
        this.secret = credentials.secret();
        WebSocketClientOptions options = new WebSocketClientOptions()
                .setClosingTimeout(0)
                .setMaxMessageSize(RpcSession.MAX_PACKET_BYTES)
                .setConnectTimeout((int) RpcSession.TIMEOUT.toMillis())
                .setReadIdleTimeout(RpcSession.IDLE_SECONDS)
                .setSsl(credentials.trust() != null)
                .setTrustOptions(credentials.trust() == null ? null : TrustOptions.wrap(credentials.trust()))
                .setSslHandshakeTimeout(RpcSession.TIMEOUT.toSeconds());
        this.connector = loop.owner().createWebSocketClient(options);
    }

    /** The commands must all be for one Set. */
    @Override
    public CompletableFuture<List<Reply>> send(Caller caller, List<Command> commands) {
        CompletableFuture<ByteBuffer> answer = ask(
                Command.count(commands),
                () -> RpcMessages.commands(commands.get(0).set(), caller, commands));
        if (answer == null) {
            return CompletableFuture.completedFuture(RetryReplies.of(commands, Reason.OVERLOADED, tooMany()));
        }
        return answer.thenApply(in -> RpcMessages.answerIn(in, Reply.class))
                .exceptionally(failure -> RetryReplies.of(commands, Reason.UNAVAILABLE, RetryReplies.explain(failure)));
    }

    @Override
    public <T> CompletableFuture<Optional<T>> read(String set, StateTable<T> table, String key) {
        CompletableFuture<ByteBuffer> answer = ask(1, () -> RpcMessages.read(set, table, key));
        return answer == null
                ? CompletableFuture.failedFuture(new UnavailableException(tooMany()))
                : answer.thenApply(
                        in -> RpcMessages.answerIn(in, table.type()).stream().findFirst());
    }

    /** Commands and reads that have not been answered. */
    public synchronized int underWay() {
        return items;
    }

    /** Starts to connect, unless it has. */
    synchronized void open() {
        if (!busy && !closed && breaker.tryAcquirePermission()) {
            busy = true;
            loop.runOnContext(nothing -> loop.executeBlocking(address::get)
                    .compose(this::connect)
                    .compose(this::run)
                    .otherwise(RpcClient::explain)
                    .onSuccess(this::disconnected));
        }
    }

    /** @return null if too much is under way */
    private @Nullable CompletableFuture<ByteBuffer> ask(int count, Supplier<byte[]> request) {
        RpcSession current;
        synchronized (this) {
            current = session;
            if (current == null) {
                open();
                return CompletableFuture.failedFuture(unreachable());
            }
            if (items >= MAX_ITEMS_UNDER_WAY || bytes >= MAX_BYTES_UNDER_WAY) {
                return null;
            }
        }
        byte[] message = request.get();
        synchronized (this) {
            if (!current.equals(session)) {
                return CompletableFuture.failedFuture(unreachable());
            }
            PendingCall asked = new PendingCall(count, message.length, new CompletableFuture<>());
            underWay.put(++lastNumber, asked);
            items += count;
            bytes += message.length;
            current.post(lastNumber, () -> message);
            return asked.answer();
        }
    }

    synchronized boolean isConnected() {
        return session != null;
    }

    private Future<WebSocket> connect(InetSocketAddress found) {
        return connector.connect(new WebSocketConnectOptions()
                .setServer(SocketAddress.inetSocketAddress(found))
                .setHost(found.getHostString())
                .setPort(found.getPort())
                .setURI(RpcSession.PATH)
                .setTimeout(RpcSession.TIMEOUT.toMillis()));
    }

    /** @return why the connection has ended */
    private Future<String> run(WebSocket socket) {
        RpcSession begun = new RpcSession(socket);
        begun.authenticated.future().onSuccess(nothing -> {
            synchronized (this) {
                session = begun;
            }
            breaker.onSuccess(0, TimeUnit.SECONDS);
        });
        begun.start(secret, true, this::answered);
        return begun.ended.future();
    }

    /** Vert.x wraps the reason for a failed handshake in a message that gives none. */
    private static String explain(Throwable failure) {
        if (failure instanceof WebSocketHandshakeException || failure instanceof UpgradeRejectedException) {
            return "the connection closed before it was set up; check that the node runs, its access.lane, and that both nodes"
                    + " have tls or neither; if their versions differ, finish the upgrade";
        }
        return RetryReplies.explain(
                failure instanceof SSLException ? requireNonNullElse(failure.getCause(), failure) : failure);
    }

    private void disconnected(String why) {
        breaker.onError(0, TimeUnit.SECONDS, new UnavailableException(why));
        failAll(why);
        if (!closed) {
            loop.owner().setTimer(BETWEEN_TRIES.toMillis(), timer -> busy = false);
        }
    }

    private void answered(long number, ByteBuffer answer) {
        PendingCall asked;
        synchronized (this) {
            asked = requireNonNull(underWay.remove(number));
            items -= asked.items();
            bytes -= asked.bytes();
        }
        asked.answer().complete(answer);
    }

    private void failAll(String why) {
        List<PendingCall> lost;
        synchronized (this) {
            if (!closed && !why.equals(problem)) {
                LOG.warn("no lane to {}: {}", peer, why);
            }
            problem = why;
            session = null;
            lost = List.copyOf(underWay.values());
            underWay.clear();
            items = 0;
            bytes = 0;
        }
        UnavailableException failure = unreachable();
        lost.forEach(asked -> asked.answer().completeExceptionally(failure));
    }

    private synchronized UnavailableException unreachable() {
        return new UnavailableException("the Set's writer, " + peer + ", cannot be reached: " + problem);
    }

    private String tooMany() {
        return "too much is on its way to " + peer;
    }

    @Override
    public void close() {
        synchronized (this) {
            closed = true;
        }
        loop.owner().close().await();
        failAll("this node is stopping");
    }
}
