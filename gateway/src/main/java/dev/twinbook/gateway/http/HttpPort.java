package dev.twinbook.gateway.http;

import static java.util.Objects.requireNonNull;

import dev.twinbook.gateway.routing.Router;
import dev.twinbook.runtime.UnavailableException;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import io.netty.util.concurrent.DefaultThreadFactory;
import io.vertx.core.Deployable;
import io.vertx.core.DeploymentOptions;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.file.FileSystemOptions;
import io.vertx.core.http.HttpServer;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.net.KeyCertOptions;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** One listening port. It shares no thread with another, so that a flood on one leaves the other answering. */
public final class HttpPort implements AutoCloseable {
    private static final int WORKERS = 8;
    private static final int MAX_WAITING_FOR_WORKERS = 1_000;
    private static final int MAX_REQUEST_LINE_BYTES = 8_192;
    private static final int CHUNK_BYTES = 64 << 10;
    private static final Duration IDLE_LIMIT = Duration.ofMinutes(5);
    /** By then the router has given each waiting command its retry. */
    private static final Duration DRAIN_LIMIT = Router.DEFAULT_TIMEOUT.plusSeconds(2);

    private final ListeningTransport transport = new ListeningTransport();
    private final ConnectionDrain drain = new ConnectionDrain(transport);
    private final Vertx vertx;
    private final ThreadPoolExecutor workers;
    private final List<HttpServer> servers = new CopyOnWriteArrayList<>();

    /** The data plane, with an event loop for every two cores, and two at least. */
    public static HttpPort payments(PortSettings settings, List<Api> apis, MeterRegistry meters) {
        int loops = Math.max(2, Runtime.getRuntime().availableProcessors() / 2);
        return new HttpPort("payments", loops, settings, new HttpRoutes(apis), meters);
    }

    /** The control plane. */
    public static HttpPort admin(PortSettings settings, List<Api> apis, MeterRegistry meters) {
        return new HttpPort("admin", 1, settings, new HttpRoutes(apis), meters);
    }

    private HttpPort(String name, int loops, PortSettings settings, HttpRoutes routes, MeterRegistry meters) {
        HttpServerOptions options = options(settings);
        vertx = Vertx.builder()
                .withTransport(transport)
                .with(new VertxOptions()
                        .setEventLoopPoolSize(loops)
                        .setFileSystemOptions(new FileSystemOptions().setClassPathResolvingEnabled(false)))
                .build();
        workers = new ThreadPoolExecutor(
                WORKERS,
                WORKERS,
                0,
                TimeUnit.SECONDS,
                new ArrayBlockingQueue<>(MAX_WAITING_FOR_WORKERS),
                new DefaultThreadFactory(name + "-worker", true));
        PortMetrics metrics = new PortMetrics(meters, name);
        Supplier<Deployable> loop = () -> context -> {
            PortLoop portLoop = new PortLoop(context, routes, settings, workers, metrics, drain);
            return vertx.createHttpServer(options)
                    .invalidRequestHandler(MalformedRequests::refuse)
                    .connectionHandler(connection -> drain.connected())
                    .requestHandler(request -> routes.dispatch(request, portLoop))
                    .listen()
                    .onSuccess(servers::add);
        };
        try {
            join(vertx.deployVerticle(loop, new DeploymentOptions().setInstances(loops)));
        } catch (CompletionException e) {
            close();
            throw new UnavailableException(
                    "cannot listen on " + options.getHost() + ":" + options.getPort() + ": "
                            + requireNonNull(e.getCause()).getMessage(),
                    e);
        }
    }

    private static HttpServerOptions options(PortSettings settings) {
        return new HttpServerOptions()
                .setHost(settings.host())
                .setPort(settings.port())
                .setSsl(settings.tls() != null)
                .setUseAlpn(false)
                .setKeyCertOptions(settings.tls() == null ? null : KeyCertOptions.wrap(settings.tls()))
                .setHttp2ClearTextEnabled(false)
                .setPerMessageWebSocketCompressionSupported(false)
                .setPerFrameWebSocketCompressionSupported(false)
                .setMaxInitialLineLength(MAX_REQUEST_LINE_BYTES)
                .setMaxChunkSize(CHUNK_BYTES)
                .setIdleTimeout((int) IDLE_LIMIT.toSeconds());
    }

    /** The timers of the requests that a port has answered, one for each {@code status} tag. */
    public static Collection<Timer> requestTimers(String port, MeterRegistry meters) {
        return meters.find(PortMetrics.REQUESTS).tag("port", port).timers();
    }

    public int port() {
        return servers.get(0).actualPort();
    }

    /** Before {@link #close}: takes no more connections, and closes each open one after its next answer. */
    public void drain() {
        drain.run();
    }

    /** Lets the requests under way finish first. */
    @Override
    public void close() {
        servers.stream()
                .map(server -> server.shutdown(DRAIN_LIMIT.toMillis(), TimeUnit.MILLISECONDS))
                .toList()
                .forEach(HttpPort::join);
        workers.shutdownNow();
        join(vertx.close());
    }

    private static void join(Future<?> future) {
        future.toCompletionStage().toCompletableFuture().join();
    }
}
