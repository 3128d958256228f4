package dev.twinbook.client;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * Sends commands in batches, and tries each again, with the same id, until its outcome is known. Share one among all
 * threads: the more commands wait, the larger the batches.
 */
public final class TwinbookClient implements AutoCloseable {
    private static final Duration DEFAULT_TIMEOUT = Duration.ofMinutes(1);

    private final NodeConnections nodes;
    private final Duration timeout;
    private final Batcher batcher;

    /** @param urls the payments ports of one or more nodes, the nearest first */
    public TwinbookClient(List<String> urls, String token) {
        this(urls, token, DEFAULT_TIMEOUT);
    }

    /** @param timeout how long a command or a read is tried again */
    public TwinbookClient(List<String> urls, String token, Duration timeout) {
        if (urls.isEmpty() || !urls.stream().allMatch(url -> url.matches("https?://[^\\s@?#]+"))) {
            throw new IllegalArgumentException("give at least one URL, each like http://host:7400");
        }
        // Half, so that a frozen node leaves time to try the next.
        Duration half = timeout.dividedBy(2).plusSeconds(1);
        this.nodes = new NodeConnections(
                urls,
                token,
                half.compareTo(NodeConnections.DEFAULT_ANSWER_LIMIT) < 0 ? half : NodeConnections.DEFAULT_ANSWER_LIMIT);
        this.timeout = timeout;
        this.batcher = new Batcher(new BatchSender(nodes), timeout);
    }

    /**
     * Queues a command, and waits only while too many are unfinished. The commands of one Set are applied in the order
     * in which they were queued; a pending one holds up no later one.
     *
     * @return the final reply, or {@code PENDING} once timeout runs out. It fails with a {@link TwinbookException} if
     *     the outcome is still unknown then. Callbacks run on the sending thread, so they must not block.
     */
    public CompletableFuture<Reply> submit(Command command) {
        return batcher.add(command);
    }

    /** Like {@link #submit}, and waits. */
    public Reply send(Command command) {
        return sendAll(List.of(command)).get(0);
    }

    /** Gives the replies in the order of the commands. After a {@link TwinbookException}, send them all again. */
    public List<Reply> sendAll(List<Command> commands) {
        refuseSendingThread();
        try {
            return commands.stream().map(this::submit).toList().stream()
                    .map(CompletableFuture::join)
                    .toList();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    /** The reply that the command would get now. Nothing is stored, and its id stays free. */
    public Reply dryRun(Command command) {
        return dryRun(List.of(command)).get(0);
    }

    /** The same for up to 10,000 commands, each of which sees what the earlier ones of its Set would do. */
    public List<Reply> dryRun(List<Command> commands) {
        return commands.isEmpty() ? List.of() : repeated(() -> dryRunOnce(commands));
    }

    private List<Reply> dryRunOnce(List<Command> commands) {
        List<PendingCommand> tried = commands.stream().map(Command::pending).toList();
        new BatchSender(nodes).dryRun(tried);
        List<Reply> replies = new ArrayList<>(tried.size());
        for (PendingCommand one : tried) {
            if (one.needsRetry()) {
                throw TwinbookException.temporary(one.reply().path("message").asText());
            }
            replies.add(Reply.of(commands.get(replies.size()).id(), one.reply()));
        }
        return replies;
    }

    /** A fresh read; empty if there is no such account. */
    public Optional<Account> account(String name) {
        return read("/v1/accounts/" + NodeConnections.segment(name), Account.class);
    }

    /** A fresh read; empty if there is no such order. */
    public Optional<Order> order(String name) {
        return read("/v1/orders/" + NodeConnections.segment(name), Order.class);
    }

    /** A fresh read; empty if there is no such hold. */
    public Optional<Hold> hold(String name) {
        return read("/v1/holds/" + NodeConnections.segment(name), Hold.class);
    }

    /** The transaction of a command of the first Set; empty if the command moved no money. */
    public Optional<Transaction> transaction(String id) {
        return read("/v1/transactions/" + NodeConnections.segment(id), Transaction.class);
    }

    /** The same, in any Set. */
    public Optional<Transaction> transaction(String id, String set) {
        return read(
                "/v1/transactions/" + NodeConnections.segment(id) + "?set=" + NodeConnections.segment(set),
                Transaction.class);
    }

    /** One page. The filters are those of the HTTP call, such as {@code prefix}, {@code metadata.tier} or {@code cursor}. */
    public Page<Account> accounts(Map<String, String> filters) {
        return list("accounts", filters, Account.class);
    }

    /** Like {@link #accounts}. */
    public Page<Order> orders(Map<String, String> filters) {
        return list("orders", filters, Order.class);
    }

    /** Like {@link #accounts}. */
    public Page<Hold> holds(Map<String, String> filters) {
        return list("holds", filters, Hold.class);
    }

    /** Like {@link #accounts}. */
    public Page<Transaction> transactions(Map<String, String> filters) {
        return list("transactions", filters, Transaction.class);
    }

    /** Like {@link #accounts}. */
    public Page<Balance> balances(Map<String, String> filters) {
        return list("balances", filters, Balance.class);
    }

    private <T> Page<T> list(String name, Map<String, String> filters, Class<T> type) {
        String query = filters.entrySet().stream()
                .map(filter ->
                        NodeConnections.segment(filter.getKey()) + "=" + NodeConnections.segment(filter.getValue()))
                .collect(Collectors.joining("&"));
        JsonNode page = read("/v1/" + name + "?" + query, JsonNode.class)
                .orElseThrow(() -> TwinbookException.refused("the node is too old to list " + name));
        return new Page<>(
                page.path(name)
                        .valueStream()
                        .map(item -> Response.JSON.convertValue(item, type))
                        .toList(),
                page.path("next").textValue());
    }

    private <T> Optional<T> read(String path, Class<T> type) {
        return repeated(() -> readOnce(path, type));
    }

    private <T> T repeated(Supplier<T> call) {
        Backoff backoff = new Backoff();
        long startNanos = System.nanoTime();
        while (true) {
            try {
                return call.get();
            } catch (TwinbookException e) {
                if (!e.isTemporary() || System.nanoTime() - startNanos > timeout.toNanos()) {
                    throw e;
                }
                backoff.pace(false);
            }
        }
    }

    private <T> Optional<T> readOnce(String path, Class<T> type) {
        Response response = nodes.call("GET", path, null);
        if (response.status() == 200) {
            return Optional.of(Response.JSON.convertValue(response.body(), type));
        }
        if (response.status() == 404 && response.body().has("detail")) {
            return Optional.empty();
        }
        throw response.isTemporary()
                ? TwinbookException.temporary(response.problem())
                : TwinbookException.refused(response.problem());
    }

    private void refuseSendingThread() {
        if (batcher.isSendingThread()) {
            throw new IllegalStateException(
                    "a callback must not wait for the client; use submit, or an async callback");
        }
    }

    /** Waits until each queued command has its reply, or is given up. */
    @Override
    public void close() {
        refuseSendingThread();
        try {
            batcher.close();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
