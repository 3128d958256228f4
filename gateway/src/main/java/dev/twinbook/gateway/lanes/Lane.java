package dev.twinbook.gateway.lanes;

import static java.util.Objects.requireNonNull;

import dev.twinbook.ledger.UnavailableException;
import dev.twinbook.ledger.rules.Caller;
import dev.twinbook.ledger.rules.Command;
import dev.twinbook.ledger.rules.Table;
import dev.twinbook.ledger.writer.CommandSender;
import dev.twinbook.ledger.writer.FreshReader;
import dev.twinbook.ledger.writer.Retries;
import dev.twinbook.schemas.reply.Reason;
import dev.twinbook.schemas.reply.Reply;
import io.github.resilience4j.circuitbreaker.CircuitBreaker;
import io.github.resilience4j.circuitbreaker.CircuitBreakerConfig;
import java.io.EOFException;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The way to one other node's writers, with a connection, threads and bounds of its own. No call waits: while there is
 * no connection it refuses at once, and connects in the background.
 */
public final class Lane implements CommandSender, FreshReader, AutoCloseable {
    private record Question(int items, int bytes, CompletableFuture<ByteBuffer> answer) {}

    /** A quarter of a writer's queue, so that forwarded commands leave room for its own node's. */
    private static final int MAX_ITEMS_UNDER_WAY = 50_000;

    private static final int MAX_BYTES_UNDER_WAY = 16 << 20;
    private static final Duration BETWEEN_TRIES = Duration.ofMillis(100);
    private static final CircuitBreakerConfig BREAKER = CircuitBreakerConfig.custom()
            .slidingWindow(5, 5, CircuitBreakerConfig.SlidingWindowType.COUNT_BASED)
            .failureRateThreshold(80)
            .waitDurationInOpenState(Duration.ofMillis(500))
            .permittedNumberOfCallsInHalfOpenState(1)
            .build();
    private static final Logger LOG = LoggerFactory.getLogger(Lane.class);

    /** It counts tries to connect, since calls without a connection are refused at once anyway. */
    final CircuitBreaker breaker;

    private final String peer;
    private final Supplier<InetSocketAddress> address;
    private final LaneKeys keys;
    private final Map<Long, Question> underWay = new HashMap<>();
    private @Nullable Conversation conversation;
    private @Nullable Socket socket;
    private String problem = "it is being connected to";
    private boolean closed;
    private long lastNumber;
    private int items;
    private long bytes;

    /** @param address asked before each connection; it may block, or throw {@link UnavailableException} */
    public Lane(String peer, Supplier<InetSocketAddress> address, LaneKeys keys) {
        this.peer = peer;
        this.breaker = CircuitBreaker.of("lane to " + peer, BREAKER);
        this.address = address;
        this.keys = keys;
    }

    /** The commands must all be for one Set. */
    @Override
    public CompletableFuture<List<Reply>> send(Caller caller, List<Command> commands) {
        CompletableFuture<ByteBuffer> answer =
                ask(commands.size(), () -> Messages.commands(commands.get(0).set(), caller, commands));
        if (answer == null) {
            return CompletableFuture.completedFuture(Retries.of(commands, Reason.OVERLOADED, tooMany()));
        }
        return answer.thenApply(in -> Messages.answerIn(in, Reply.class))
                .exceptionally(failure -> Retries.of(commands, Reason.UNAVAILABLE, Retries.explain(failure)));
    }

    @Override
    public <T> CompletableFuture<Optional<T>> read(String set, Table<T> table, String key) {
        CompletableFuture<ByteBuffer> answer = ask(1, () -> Messages.read(set, table, key));
        return answer == null
                ? CompletableFuture.failedFuture(new UnavailableException(tooMany()))
                : answer.thenApply(
                        in -> Messages.answerIn(in, table.type()).stream().findFirst());
    }

    /** Commands and reads that have not been answered. */
    public synchronized int underWay() {
        return items;
    }

    /** Starts to connect, unless it has. */
    synchronized void open() {
        if (socket == null && !closed && breaker.tryAcquirePermission()) {
            Socket fresh = new Socket(Proxy.NO_PROXY);
            socket = fresh;
            Thread thread = new Thread(() -> converse(fresh), "lane-" + peer);
            thread.setDaemon(true);
            thread.start();
        }
    }

    /** @return null if too much is under way */
    private @Nullable CompletableFuture<ByteBuffer> ask(int count, Supplier<byte[]> question) {
        Conversation current;
        synchronized (this) {
            current = conversation;
            if (current == null) {
                open();
                return CompletableFuture.failedFuture(unreachable());
            }
            if (items >= MAX_ITEMS_UNDER_WAY || bytes >= MAX_BYTES_UNDER_WAY) {
                return null;
            }
        }
        byte[] message = question.get();
        synchronized (this) {
            if (!current.equals(conversation)) {
                return CompletableFuture.failedFuture(unreachable());
            }
            Question asked = new Question(count, message.length, new CompletableFuture<>());
            underWay.put(++lastNumber, asked);
            items += count;
            bytes += message.length;
            current.post(lastNumber, () -> message);
            return asked.answer();
        }
    }

    private void converse(Socket fresh) {
        try (fresh) {
            fresh.connect(address.get(), (int) Wire.SILENCE.toMillis());
            Conversation begun = new Conversation(new Wire(fresh, keys, true));
            synchronized (this) {
                conversation = begun;
            }
            breaker.onSuccess(0, TimeUnit.SECONDS);
            begun.listen(this::answered);
        } catch (IOException | RuntimeException e) {
            breaker.onError(0, TimeUnit.SECONDS, e);
            broke(e instanceof EOFException ? "it closed the connection" : Retries.explain(e));
        }
        LockSupport.parkNanos(BETWEEN_TRIES.toNanos());
        synchronized (this) {
            socket = null;
        }
    }

    private void answered(long number, ByteBuffer answer) {
        Question asked;
        synchronized (this) {
            asked = requireNonNull(underWay.remove(number));
            items -= asked.items();
            bytes -= asked.bytes();
        }
        asked.answer().complete(answer);
    }

    private void broke(String why) {
        List<Question> lost;
        synchronized (this) {
            if (!closed && !why.equals(problem)) {
                LOG.warn("no lane to {}: {}", peer, why);
            }
            problem = why;
            conversation = null;
            lost = List.copyOf(new TreeMap<>(underWay).values());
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
    public synchronized void close() {
        closed = true;
        if (socket != null) {
            Wire.closeQuietly(socket);
        }
    }
}
