package dev.twinbook.gateway.rpc;

import dev.twinbook.gateway.routing.SetRoutes;
import dev.twinbook.ledger.rules.Caller;
import dev.twinbook.ledger.rules.Command;
import dev.twinbook.ledger.rules.StateTable;
import dev.twinbook.ledger.writer.CommandSender;
import dev.twinbook.ledger.writer.FreshReader;
import dev.twinbook.ledger.writer.LocalWriters;
import dev.twinbook.replication.cities.WriterNode;
import dev.twinbook.schemas.reply.Reply;
import dev.twinbook.schemas.reply.Status;
import io.github.resilience4j.circuitbreaker.CircuitBreaker;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** Picks, for each call, this node's own writer or the client of the node that writes the Set now. */
public final class RpcRoutes implements SetRoutes, AutoCloseable {
    private record LaneCounters(Counter commands, Counter reads) {}

    private record Lane(CommandSender sender, FreshReader reader, LaneCounters counters) {}

    private final WriterNode self;
    private final LocalWriters writers;
    private final Function<String, Optional<WriterNode>> writerOf;
    private final Function<WriterNode, RpcClient> connect;
    private final MeterRegistry meters;
    private final LaneCounters own;
    private final LaneCounters inCity;
    private final LaneCounters far;
    private final Map<WriterNode, RpcClient> clients = new ConcurrentHashMap<>();

    public RpcRoutes(
            WriterNode self,
            LocalWriters writers,
            Function<String, Optional<WriterNode>> writerOf,
            Function<WriterNode, RpcClient> connect,
            MeterRegistry meters) {
        this.self = self;
        this.writers = writers;
        this.writerOf = writerOf;
        this.connect = connect;
        this.meters = meters;
        own = countersOf(meters, "own");
        inCity = countersOf(meters, "city");
        far = countersOf(meters, "far");
    }

    @Override
    public CompletableFuture<List<Reply>> send(Caller caller, List<Command> commands) {
        Lane route = routeTo(commands.get(0).set());
        return route.sender().send(caller, commands).thenApply(replies -> {
            route.counters().commands().increment(replies.get(0).status() == Status.RETRY ? 0 : replies.size());
            return replies;
        });
    }

    @Override
    public <T> CompletableFuture<Optional<T>> read(String set, StateTable<T> table, String key) {
        Lane route = routeTo(set);
        return route.reader().read(set, table, key).thenApply(found -> {
            route.counters().reads().increment();
            return found;
        });
    }

    @Override
    public Optional<WriterNode> writerOf(String set) {
        return writerOf.apply(set);
    }

    /** Connects to a Set's writer before a payment has to wait for that. */
    public void prepare(String set) {
        otherWriterOf(set).map(this::clientOf).ifPresent(RpcClient::open);
    }

    /** Whether a command for a Set would reach this writer of it, and be taken. It never waits. */
    public boolean reaches(String set, WriterNode writer) {
        return writer.equals(self)
                ? writers.has(set) && writers.of(set).status().waiting() == null
                : Optional.ofNullable(clients.get(writer))
                        .filter(RpcClient::isConnected)
                        .isPresent();
    }

    /** Of the clients of the nodes that write these Sets now. */
    public List<CircuitBreaker> breakers(List<String> sets) {
        return sets.stream()
                .flatMap(set -> otherWriterOf(set).stream())
                .distinct()
                .map(other -> clientOf(other).breaker)
                .toList();
    }

    /** With no writer anywhere, this node's own says why. */
    private Lane routeTo(String set) {
        WriterNode other = otherWriterOf(set).orElse(null);
        if (other == null) {
            return new Lane(writers.of(set), writers, own);
        }
        RpcClient client = clientOf(other);
        return new Lane(client, client, other.city().equals(self.city()) ? inCity : far);
    }

    private Optional<WriterNode> otherWriterOf(String set) {
        return writerOf.apply(set).filter(writer -> !writer.equals(self));
    }

    private RpcClient clientOf(WriterNode other) {
        return clients.computeIfAbsent(other, peer -> {
            RpcClient client = connect.apply(peer);
            Gauge.builder("twinbook.lane.under.way", client::underWay)
                    .description("Commands and reads that another node has yet to answer")
                    .tags("city", peer.city(), "node", peer.node())
                    .register(meters);
            return client;
        });
    }

    private static LaneCounters countersOf(MeterRegistry meters, String lane) {
        return new LaneCounters(
                Counter.builder("twinbook.lane.commands")
                        .description("Commands, by where their writer was")
                        .tag("lane", lane)
                        .register(meters),
                Counter.builder("twinbook.lane.reads")
                        .description("Fresh reads, by where their writer was")
                        .tag("lane", lane)
                        .register(meters));
    }

    @Override
    public void close() {
        clients.values().forEach(RpcClient::close);
    }
}
