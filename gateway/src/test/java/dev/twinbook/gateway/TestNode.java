package dev.twinbook.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.twinbook.gateway.access.Allowlist;
import dev.twinbook.gateway.access.Identity;
import dev.twinbook.gateway.access.Scope;
import dev.twinbook.gateway.access.Tokens;
import dev.twinbook.gateway.api.CashierApi;
import dev.twinbook.gateway.api.CommandApi;
import dev.twinbook.gateway.api.DocumentApi;
import dev.twinbook.gateway.api.HistoryApi;
import dev.twinbook.gateway.api.ListApi;
import dev.twinbook.gateway.api.MetricsApi;
import dev.twinbook.gateway.api.ReplyApi;
import dev.twinbook.gateway.api.StateApi;
import dev.twinbook.gateway.api.StatusApi;
import dev.twinbook.gateway.api.StepApi;
import dev.twinbook.gateway.api.TableWait;
import dev.twinbook.gateway.api.TransactionApi;
import dev.twinbook.gateway.cache.CachedReads;
import dev.twinbook.gateway.cache.DocumentContents;
import dev.twinbook.gateway.cache.WriterFallback;
import dev.twinbook.gateway.health.AnySet;
import dev.twinbook.gateway.http.Answer;
import dev.twinbook.gateway.http.Api;
import dev.twinbook.gateway.http.HttpPort;
import dev.twinbook.gateway.http.PortSettings;
import dev.twinbook.gateway.protection.Admission;
import dev.twinbook.gateway.protection.BackPressure;
import dev.twinbook.gateway.protection.Overload;
import dev.twinbook.gateway.protection.RateLimit;
import dev.twinbook.gateway.protection.RateLimits;
import dev.twinbook.gateway.registry.BuiltInRegistry;
import dev.twinbook.gateway.registry.RegistryApi;
import dev.twinbook.gateway.routing.LedgerAccess;
import dev.twinbook.gateway.routing.Router;
import dev.twinbook.gateway.routing.SetRoutes;
import dev.twinbook.ledger.command.Currencies;
import dev.twinbook.ledger.command.KnownChannels;
import dev.twinbook.ledger.control.ControlView;
import dev.twinbook.ledger.control.ControlWriter;
import dev.twinbook.ledger.control.SetDirectory;
import dev.twinbook.ledger.control.SetSpec;
import dev.twinbook.ledger.log.EventLog;
import dev.twinbook.ledger.log.OneCitySession;
import dev.twinbook.ledger.log.Position;
import dev.twinbook.ledger.log.PostgresLog;
import dev.twinbook.ledger.rules.Caller;
import dev.twinbook.ledger.rules.Command;
import dev.twinbook.ledger.rules.StateTable;
import dev.twinbook.ledger.writer.LocalWriters;
import dev.twinbook.ledger.writer.SetWriter;
import dev.twinbook.ledger.writer.WriterSettings;
import dev.twinbook.projections.redis.CacheReader;
import dev.twinbook.projections.redis.RedisSettings;
import dev.twinbook.projections.redis.SharedBuckets;
import dev.twinbook.projections.sql.ReadTables;
import dev.twinbook.projections.sql.SqlStore;
import dev.twinbook.projections.store.Checkpoint;
import dev.twinbook.projections.store.ProjectionStore;
import dev.twinbook.runtime.UnavailableException;
import dev.twinbook.runtime.database.Database;
import dev.twinbook.runtime.database.Lease;
import dev.twinbook.runtime.database.PostgresSettings;
import dev.twinbook.runtime.watchdog.CallCounter;
import dev.twinbook.saga.bank.BankCallbacks;
import dev.twinbook.sandbox.Ports;
import dev.twinbook.sandbox.TestServers;
import dev.twinbook.schemas.event.Event;
import dev.twinbook.schemas.json.Json;
import dev.twinbook.schemas.reply.Reply;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** A gateway on real writers, with the Sets local and far. The tests of one JVM share it, under names of their own. */
final class TestNode {
    private static final TableWait WAIT = new TableWait(Duration.ofMillis(300));

    record Response(int status, JsonNode body, HttpResponse<String> raw) {
        String text(String field) {
            return body.path(field).asText();
        }
    }

    static final String ADMIN = "admin-secret";
    static final String READER = "reader-secret";
    static final String SHOP = "shop-secret";
    static final String KIOSK = "kiosk-secret";
    static final String SHARING = "sharing-secret";

    private static TestNode shared;

    final PostgresSettings postgres =
            new PostgresSettings(TestServers.freshDatabase().uri());
    final Database database = new Database(postgres, "test", 12, Duration.ofSeconds(30));
    final PostgresLog log = new PostgresLog(database);
    final PrometheusMeterRegistry meters = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    final LocalWriters writers = new LocalWriters(this::writer);
    final Router router = router(Duration.ofSeconds(30));
    final Map<String, Double> bulkRates = new ConcurrentHashMap<>();
    final AtomicInteger bulkRatesAsked = new AtomicInteger();
    final BackPressure backPressure = new BackPressure(this::bulkRate, Duration.ofMinutes(2), meters);
    final LedgerAccess books;
    final BuiltInRegistry registry;
    final HttpPort port;
    final ControlView view;
    final ControlWriter control;
    final AnySet anySet;

    /** The share of orders that each Set's route takes; 100 unless it is here. */
    final Map<String, Integer> percents = new ConcurrentHashMap<>();

    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final SqlStore tables;

    private TestNode() {
        log.install();
        ReadTables.install(database);
        tables = new SqlStore(postgres);
        tables.clear("local", 0);
        tables.clear("far", 0);
        view = new ControlView(log);
        control = new ControlWriter(view, router);
        anySet = new AnySet(view, set -> percents.getOrDefault(set, 100));
        SetDirectory sets = new SetDirectory(view);
        sets.add(
                control,
                Caller.system("local"),
                Stream.of("local", "far")
                        .map(set -> new SetSpec(set, "local", null, false))
                        .toList());
        books = new LedgerAccess(
                "local", router, sets, new Currencies(Map.of()), log, KnownChannels.withLines(Set.of("card")));
        registry = new BuiltInRegistry(view, control, "local");
        // A Redis that is down.
        CacheReader redis =
                new CacheReader(new RedisSettings(List.of("127.0.0.1:" + Ports.free()), "twinbook", null), meters);
        CachedReads cache =
                new CachedReads(redis, set -> 0, new WriterFallback(router, WriterFallback.DEFAULT_RATE, meters));
        Map<String, Identity> bySecret = Map.of(
                ADMIN, new Identity("admin", Set.of(Scope.ADMIN), List.of()),
                READER, new Identity("reader", Set.of(Scope.READ), List.of()),
                KIOSK, new Identity("kiosk", Set.of(Scope.READ, Scope.WRITE), List.of("kiosk:")),
                SHARING, new Identity("sharing", Set.of(Scope.READ, Scope.WRITE), List.of("sharing:"), true),
                SHOP, new Identity("shop", Set.of(Scope.READ, Scope.WRITE), List.of("shop:")));
        Tokens tokens = hash -> bySecret.keySet().stream()
                .filter(secret -> Tokens.hash(secret).equals(hash))
                .findFirst()
                .map(bySecret::get);
        Admission admission = new Admission(
                new RateLimits(
                        new RateLimits.Settings(new RateLimit(Integer.MAX_VALUE, null), null, Map.of()),
                        new SharedBuckets(new RedisSettings(List.of(), "twinbook", null)),
                        () -> 1,
                        meters),
                new Overload(Duration.ofMinutes(1), sets, set -> new CallCounter(), set -> true, meters));
        Api streams = routes -> {
            routes.get(
                    "/stream",
                    Scope.READ,
                    call -> completedFuture(
                            Answer.streamed("application/json", out -> Json.MAPPER.writeValue(out, new int[200_000]))));
            routes.get(
                    "/refused-stream",
                    Scope.READ,
                    call -> completedFuture(Answer.streamed("text/csv", out -> {
                                out.write('a');
                                throw new UnavailableException("a month was dropped");
                            })
                            .with("content-disposition", "attachment")));
        };
        port = HttpPort.payments(
                new PortSettings("127.0.0.1", Ports.free(), null, Allowlist.ANYONE, Allowlist.ANYONE, tokens),
                List.of(
                        new CommandApi(books, admission, backPressure, anySet, meters),
                        new StateApi(books, cache, database),
                        new ReplyApi(books),
                        new ListApi(books, cache, database, WAIT, ZoneOffset.UTC),
                        new TransactionApi(books, database, WAIT, ZoneOffset.UTC),
                        new DocumentApi(books, cache, new DocumentContents(redis, log, meters), database, WAIT),
                        new CashierApi(books, cache, () -> List.of("card")),
                        new HistoryApi(books, cache, database, WAIT, ZoneOffset.UTC),
                        new StepApi(books, new BankCallbacks(List.of(), sets, router, "local")),
                        new RegistryApi(registry),
                        new StatusApi(() -> Map.of("sets", writers.statuses())),
                        new MetricsApi(meters),
                        streams),
                meters);
        open("bank@local", "bank@far");
    }

    static synchronized TestNode shared() {
        if (shared == null) {
            shared = new TestNode();
        }
        return shared;
    }

    private double bulkRate(String set) {
        bulkRatesAsked.incrementAndGet();
        return bulkRates.getOrDefault(set, Double.POSITIVE_INFINITY);
    }

    /** A router to this node's writers. It holds no request, so that a missing writer shows at once. */
    Router router(Duration timeout) {
        SetRoutes local = new SetRoutes() {
            @Override
            public CompletableFuture<List<Reply>> send(Caller caller, List<Command> commands) {
                return writers.of(commands.get(0).set()).send(caller, commands);
            }

            @Override
            public <T> CompletableFuture<Optional<T>> read(String set, StateTable<T> table, String key) {
                return writers.read(set, table, key);
            }

            @Override
            public Optional<?> writerOf(String set) {
                return Optional.empty();
            }
        };
        return new Router(local, timeout, Duration.ZERO, new SimpleMeterRegistry());
    }

    private SetWriter writer(String set) {
        Path folder = Path.of("target", "test-state", UUID.randomUUID().toString());
        EventLog events = () -> OneCitySession.open(set, log, new Lease(database, set, "node", Clock.systemUTC()));
        return new SetWriter(new WriterSettings(set, "local", ZoneOffset.UTC, folder), events, log, meters);
    }

    /** Gives a Set's lease to a node that does not exist, or gives it back. */
    void setWaiting(String set, boolean waiting) {
        database.update(
                "update ledger.leases set holder = ?, until = now() + interval '1 hour' where job = ?",
                waiting ? "other" : "node",
                set);
        eventually(() -> (writers.of(set).status().waiting() != null) == waiting);
    }

    static void eventually(BooleanSupplier condition) {
        await().pollInSameThread()
                .pollInterval(Duration.ofMillis(20))
                .atMost(Duration.ofSeconds(90))
                .until(condition::getAsBoolean);
    }

    /** Brings the SQL tables up to the log. */
    void project() {
        List.of("local", "far").forEach(this::project);
    }

    private void project(String set) {
        Checkpoint from = tables.checkpoint(set).orElseThrow();
        List<Event> events = new ArrayList<>();
        log.follow(
                set,
                Position.START,
                Long.MAX_VALUE,
                batch -> events.addAll(log.batchReader().events(batch)));
        ProjectionStore.Changes changes = tables.begin(set);
        events.stream().filter(event -> event.seq() > from.seq()).forEach(event -> changes.add(event, 0));
        assertThat(changes.commit(from, Checkpoint.of(events.get(events.size() - 1))))
                .isTrue();
    }

    void open(String... accounts) {
        for (String account : accounts) {
            String command = Json.write(Map.of(
                    "id",
                    "open " + account,
                    "type",
                    "open_account",
                    "account",
                    account,
                    "currency",
                    "USD",
                    "allow_negative",
                    account.startsWith("bank")));
            eventually(() -> post(command).status() == 200);
        }
    }

    static String transfer(String id, String from, String to, long amount) {
        return Json.write(
                Map.of("id", id, "type", "transfer", "from", from, "to", to, "amount", amount, "currency", "USD"));
    }

    long balance(String account) {
        return get("/v1/accounts/" + URLEncoder.encode(account, UTF_8))
                .body()
                .required("balance")
                .longValue();
    }

    Response post(String commands) {
        return call(ADMIN, "/v1/commands", commands);
    }

    Response get(String path) {
        return call(ADMIN, path, null);
    }

    Response call(String token, String path, String body) {
        HttpRequest.Builder request = request(token, path);
        return send(body == null ? request : request.POST(HttpRequest.BodyPublishers.ofString(body)))
                .join();
    }

    HttpRequest.Builder request(String token, String path) {
        return HttpRequest.newBuilder(uri(path))
                .timeout(Duration.ofSeconds(60))
                .header("Authorization", "Bearer " + token)
                .header("Content-Type", "application/x-www-form-urlencoded");
    }

    URI uri(String path) {
        return URI.create("http://127.0.0.1:" + port.port() + path);
    }

    CompletableFuture<Response> send(HttpRequest.Builder request) {
        return http.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString())
                .thenApply(response -> {
                    boolean json = response.headers()
                            .firstValue("content-type")
                            .orElse("")
                            .contains("json");
                    return new Response(
                            response.statusCode(), Json.read(json ? response.body() : "{}", JsonNode.class), response);
                });
    }
}
