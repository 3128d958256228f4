package dev.twinbook.gateway.protection;

import dev.twinbook.runtime.UnavailableException;
import dev.twinbook.runtime.time.MonotonicClock;
import dev.twinbook.schemas.registry.SchemaRegistry;
import io.github.resilience4j.circuitbreaker.CircuitBreaker;
import io.github.resilience4j.circuitbreaker.CircuitBreakerConfig;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.avro.Schema;

/** A schema registry behind a circuit breaker, so that an absent one costs no caller a time-out. */
public final class GuardedRegistry implements SchemaRegistry {
    private static final CircuitBreakerConfig BREAKER = CircuitBreakerConfig.custom()
            .clock(MonotonicClock.INSTANCE)
            .slidingWindow(4, 3, CircuitBreakerConfig.SlidingWindowType.COUNT_BASED)
            .failureRateThreshold(75)
            .waitDurationInOpenState(Duration.ofSeconds(2))
            .permittedNumberOfCallsInHalfOpenState(1)
            .build();

    private final SchemaRegistry registry;
    private final CircuitBreaker breaker = CircuitBreaker.of("registry", BREAKER);
    private volatile String lastFault = "";

    public GuardedRegistry(SchemaRegistry registry) {
        this.registry = registry;
    }

    public CircuitBreaker breaker() {
        return breaker;
    }

    @Override
    public int register(String subject, Schema schema) {
        return call(() -> registry.register(subject, schema));
    }

    @Override
    public Optional<Schema> schema(int id) {
        return call(() -> registry.schema(id));
    }

    private <T> T call(Supplier<T> call) {
        try {
            return breaker.executeSupplier(call);
        } catch (io.github.resilience4j.circuitbreaker.CallNotPermittedException e) {
            throw new UnavailableException(lastFault + " (its circuit breaker is open)", e);
        } catch (RuntimeException e) {
            lastFault = String.valueOf(e.getMessage());
            throw e;
        }
    }
}
