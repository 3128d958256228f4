package dev.twinbook.sandbox.bank;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.twinbook.sandbox.Ports;
import dev.twinbook.sandbox.SandboxException;
import dev.twinbook.sandbox.ServerFolder;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;

/** A bank on loopback with two lines and its own lasting books, which misbehaves when told to. */
public final class SimulatedBank implements AutoCloseable {
    static final List<String> LINES = List.of("a", "b");

    private static final ObjectMapper JSON = new ObjectMapper();
    private static final int BACKLOG = 4_096;
    private static final Duration MAX_LATENCY = Duration.ofMinutes(1);

    static {
        // Otherwise each answer's body waits 40 ms for the acknowledgement of its headers.
        System.setProperty("sun.net.httpserver.nodelay", "true");
        // Otherwise it closes all but 200 connections after their answers, while the node sends its next call on them.
        System.setProperty("sun.net.httpserver.maxIdleConnections", "20000");
    }

    private final ScheduledExecutorService clerks =
            Executors.newScheduledThreadPool(4, task -> new Thread(task, "bank"));
    private final String secret;
    private final String token;
    private final BankBooks books;
    private final BankRequestHandler teller;
    private final HttpServer server;

    /**
     * Listens on return.
     *
     * @param token what its control calls need, as a bearer token
     * @param callbacks where late answers may go
     */
    public SimulatedBank(ServerFolder folder, String token, List<URI> callbacks) {
        this.token = token;
        secret = folder.secret("secret");
        books = new BankBooks(folder.resolve("books.jsonl"));
        teller = new BankRequestHandler(books, new BankProtocol(secret), callbacks, clerks);
        try {
            server = HttpServer.create(
                    new InetSocketAddress(InetAddress.getLoopbackAddress(), folder.port("bank", Ports.ANY)), BACKLOG);
        } catch (IOException e) {
            throw new SandboxException("the simulated bank cannot listen", e);
        }
        LINES.forEach(line -> server.createContext("/" + line + "/", teller));
        server.createContext("/", this::control);
        server.setExecutor(clerks);
        server.start();
    }

    public URI url() {
        return URI.create("http://" + Ports.LOOPBACK + ":" + server.getAddress().getPort());
    }

    public List<URI> lines() {
        return LINES.stream().map(line -> url().resolve("/" + line)).toList();
    }

    /** What signs the channel's messages. */
    public String secret() {
        return secret;
    }

    public BankBooks books() {
        return books;
    }

    public void tell(BankScript script) {
        teller.tell(script);
    }

    /** How long it takes over each answer from now on, whatever its script. No thread waits meanwhile. */
    public void setLatency(Duration latency) {
        if (latency.isNegative() || latency.compareTo(MAX_LATENCY) > 0) {
            throw new IllegalArgumentException("latency must be from PT0S to " + MAX_LATENCY);
        }
        teller.latency = latency;
    }

    /** Forgets every payment, and what it was told. */
    public void reset() {
        teller.reset();
        try {
            books.clear();
        } catch (IOException e) {
            throw new SandboxException("cannot empty the bank's books", e);
        }
    }

    public int mostPaymentsAtOnce() {
        return teller.mostPaymentsAtOnce.get();
    }

    /** How often each call came since it started, by line and operation, such as {@code a/charge}. */
    public Map<String, Long> calls() {
        return new TreeMap<>(teller.calls);
    }

    private void control(HttpExchange exchange) throws IOException {
        if (!BankProtocol.same("Bearer " + token, exchange.getRequestHeaders().getFirst("Authorization"))) {
            BankProtocol.reply(exchange, 401, "text/plain", "this needs the sandbox's token\n");
            return;
        }
        try {
            URI uri = exchange.getRequestURI();
            switch (exchange.getRequestMethod() + " " + uri.getPath()) {
                case "POST /control" ->
                    configure(fields(exchange, Set.of("behave", "line", "times", "delay", "latency")));
                case "POST /chargeback" -> {
                    JsonNode json = fields(exchange, Set.of("charge", "amount"));
                    books.chargeBack(
                            json.path("charge").asText(), json.path("amount").asLong());
                }
                case "POST /reverse-chargeback" -> {
                    JsonNode json = fields(exchange, Set.of("charge", "amount"));
                    books.reverseChargeback(
                            json.path("charge").asText(), json.path("amount").asLong());
                }
                case "POST /return" ->
                    teller.sendBack(
                            fields(exchange, Set.of("payment")).path("payment").asText());
                case "GET /statement" -> {
                    LocalDate day = uri.getQuery() == null
                            ? null
                            : LocalDate.parse(uri.getQuery().replaceFirst("^day=", ""));
                    BankProtocol.reply(exchange, 200, "text/csv", books.statement(day));
                    return;
                }
                case "GET /calls" -> {}
                default ->
                    throw new IllegalArgumentException(
                            "the calls are POST /control, /chargeback, /reverse-chargeback and /return, and GET /statement and /calls");
            }
            books.sync();
            BankProtocol.reply(exchange, 200, "application/json", JSON.writeValueAsString(calls()));
        } catch (IllegalArgumentException | DateTimeException | IOException e) {
            BankProtocol.reply(exchange, 400, "text/plain", e.getMessage() + "\n");
        }
    }

    private static JsonNode fields(HttpExchange exchange, Set<String> known) throws IOException {
        JsonNode json = JSON.readTree(BankProtocol.body(exchange));
        json.fieldNames().forEachRemaining(field -> {
            if (!known.contains(field)) {
                throw new IllegalArgumentException(field + " is not one of " + known);
            }
        });
        return json;
    }

    private void configure(JsonNode json) {
        BankScript script = json.has("latency") && json.size() == 1 ? null : script(json);
        if (json.has("latency")) {
            setLatency(Duration.parse(json.get("latency").asText()));
        }
        if (script != null) {
            tell(script);
        }
    }

    private static BankScript script(JsonNode json) {
        Behaviour behave = Arrays.stream(Behaviour.values())
                .filter(each -> each.name().equalsIgnoreCase(json.path("behave").asText()))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("behave must be one of "
                        + Arrays.toString(Behaviour.values()).toLowerCase(Locale.ROOT)));
        return new BankScript(
                behave,
                json.path("line").textValue(),
                json.has("times") ? json.get("times").asInt() : null,
                json.has("delay") ? Duration.parse(json.get("delay").asText()) : BankScript.DEFAULT_DELAY);
    }

    @Override
    public void close() {
        server.stop(0);
        clerks.shutdownNow();
    }
}
