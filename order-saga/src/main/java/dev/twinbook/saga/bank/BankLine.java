package dev.twinbook.saga.bank;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.twinbook.runtime.time.MonotonicClock;
import dev.twinbook.runtime.time.MonotonicTime;
import dev.twinbook.runtime.watchdog.CallCounter;
import dev.twinbook.saga.calls.OutgoingHttp;
import dev.twinbook.schemas.event.Step;
import dev.twinbook.schemas.json.Json;
import io.github.resilience4j.circuitbreaker.CircuitBreaker;
import io.github.resilience4j.circuitbreaker.CircuitBreakerConfig;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClientResponse;
import io.vertx.core.http.RequestOptions;
import io.vertx.core.net.ProxyOptions;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One address of a channel, behind a circuit breaker. Once the breaker opens, only probes go there until it heals. */
final class BankLine implements LineControl {
    private static final Logger LOG = LoggerFactory.getLogger(BankLine.class);
    private static final int LARGEST_ANSWER = 64 << 10;
    private static final Duration PROBE_HEALTHY_EVERY = Duration.ofSeconds(5);
    private static final CircuitBreakerConfig BREAKER = CircuitBreakerConfig.custom()
            .clock(MonotonicClock.INSTANCE)
            .slidingWindow(6, 3, CircuitBreakerConfig.SlidingWindowType.COUNT_BASED)
            .failureRateThreshold(50)
            .waitDurationInOpenState(Duration.ofSeconds(1))
            .permittedNumberOfCallsInHalfOpenState(2)
            .writableStackTraceEnabled(false)
            .build();

    final URI url;

    private final ChannelSpec channel;
    private final BankSigner signer;
    private final OutgoingHttp http;
    private final @Nullable ProxyOptions proxy;
    private final StrayFailures strays = new StrayFailures();
    private final CircuitBreaker breaker;
    private final CallCounter counter = new CallCounter();
    private CompletableFuture<?> probe = CompletableFuture.completedFuture(null);
    private MonotonicTime probedAt = MonotonicTime.now();
    private volatile @Nullable String lastFault;
    private volatile boolean doubted;
    private volatile int percent = 100;

    BankLine(ChannelSpec channel, URI url, BankSigner signer, OutgoingHttp http) {
        this.channel = channel;
        this.url = url;
        this.signer = signer;
        this.http = http;
        proxy = JavaNetworkSettings.proxyFor(url);
        breaker = CircuitBreaker.of(
                "line:" + name(),
                CircuitBreakerConfig.from(BREAKER)
                        .ignoreException(fault -> strays.excuses(System.nanoTime()))
                        .build());
        breaker.getEventPublisher().onSuccess(event -> strays.answered(System.nanoTime()));
        breaker.getEventPublisher().onStateTransition(event -> {
            if (event.getStateTransition().getFromState() == CircuitBreaker.State.CLOSED) {
                LOG.warn("the line {} of the channel {} is sick: {}", url, channel.name(), lastFault);
            } else if (isHealthy()) {
                LOG.info("the line {} of the channel {} has healed", url, channel.name());
            }
        });
    }

    @Override
    public String name() {
        return channel.name() + ":" + (channel.lines().indexOf(url) + 1);
    }

    @Override
    public CircuitBreaker breaker() {
        return breaker;
    }

    @Override
    public CallCounter.CallTotals totals(boolean doubted) {
        this.doubted = doubted;
        return counter.totals();
    }

    @Override
    public void allow(int percent) {
        this.percent = percent;
    }

    boolean hasRoomFor(Step step) {
        return Math.floorMod(step.id().hashCode(), 100) < percent;
    }

    boolean isHealthy() {
        return breaker.getState() == CircuitBreaker.State.CLOSED;
    }

    /** Why the latest call failed; null if it did not. */
    @Nullable
    String lastFault() {
        return lastFault;
    }

    /** Called a few times a second, by one thread. */
    void probeIfDue() {
        boolean trusted = isHealthy() && lastFault == null && !doubted;
        if (probe.isDone() && (!trusted || probedAt.isOlderThan(PROBE_HEALTHY_EVERY))) {
            probedAt = MonotonicTime.now();
            probe = call("probe", Map.of("channel", channel.name()), answer -> {
                if (!answer.status().equals(BankAnswer.HEALTHY)) {
                    throw new BankProtocolException("a probe's status must be " + BankAnswer.HEALTHY);
                }
                return answer;
            });
        }
    }

    /** The future fails unless a signed answer that passes the check arrives in time. */
    CompletableFuture<BankAnswer> call(String operation, Object request, UnaryOperator<BankAnswer> check) {
        return counter.time(() -> breaker.executeCompletionStage(() -> post(
                                operation, Json.write(request).getBytes(UTF_8))
                        .thenApply(body -> check.apply(BankAnswer.parse(channel.name(), body)))
                        .whenComplete((answer, fault) -> lastFault = fault == null ? null : describe(fault)))
                .toCompletableFuture());
    }

    private CompletableFuture<byte[]> post(String operation, byte[] body) {
        RequestOptions request = OutgoingHttp.request(URI.create(url.toString().replaceFirst("/*$", "/") + operation))
                .setProxyOptions(proxy)
                .putHeader(Channels.SIGNATURE_HEADER, signer.sign(operation, body, Instant.now()));
        return http.post(
                request, body, channel.timeout(), response -> read(response).map(answer -> verified(response, answer)));
    }

    private static Future<byte[]> read(HttpClientResponse response) {
        Promise<byte[]> whole = Promise.promise();
        Buffer answer = Buffer.buffer();
        response.handler(part -> {
                    if (answer.length() + part.length() > LARGEST_ANSWER) {
                        whole.tryFail(new BankProtocolException("the answer is over " + LARGEST_ANSWER + " bytes"));
                    } else {
                        answer.appendBuffer(part);
                    }
                })
                .endHandler(end -> whole.tryComplete(answer.getBytes()));
        return whole.future();
    }

    private byte[] verified(HttpClientResponse response, byte[] body) {
        if (response.statusCode() != 200) {
            throw new BankProtocolException("it answered with HTTP " + response.statusCode());
        }
        if (!signer.verifies("answer", body, response.getHeader(Channels.SIGNATURE_HEADER))) {
            throw new BankProtocolException("the answer's signature is missing, wrong or stale");
        }
        return body;
    }

    private static String describe(Throwable fault) {
        Throwable cause = fault instanceof CompletionException && fault.getCause() != null ? fault.getCause() : fault;
        return cause instanceof BankProtocolException
                ? String.valueOf(cause.getMessage())
                : "no answer (" + cause.getClass().getSimpleName() + ")";
    }
}
