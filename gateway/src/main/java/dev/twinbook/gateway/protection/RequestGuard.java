package dev.twinbook.gateway.protection;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.twinbook.gateway.http.Api;
import dev.twinbook.gateway.http.Endpoint;
import dev.twinbook.gateway.http.Problem;
import dev.twinbook.schemas.EnumNames;
import org.jspecify.annotations.Nullable;

/** Stands before the calls of a port: it refuses those that are switched off, over a rate limit, or to be shed. */
public final class RequestGuard {
    static final String OVERLOADED = "this node is overloaded; send it again";

    private final RateLimits limits;
    private final Overload overload;
    private final Switches switches;

    public RequestGuard(RateLimits limits, Overload overload, Switches switches) {
        this.limits = limits;
        this.overload = overload;
        this.switches = switches;
    }

    /** To be the port's last API. */
    public Api forPayments() {
        return routes ->
                routes.wrap((call, endpoint) -> switched(featureOf(call), limited(priorityOf(call), endpoint)));
    }

    /** Operators must see and act at any load, so only reports are ever refused there. */
    public Api forAdmin() {
        return routes -> routes.wrap((call, endpoint) ->
                featureOf(call) == Switches.Feature.REPORTS ? switched(Switches.Feature.REPORTS, endpoint) : endpoint);
    }

    private static Switches.@Nullable Feature featureOf(String call) {
        if (call.contains(" /v1/reports/") || call.endsWith("/trial-balance")) {
            return Switches.Feature.REPORTS;
        }
        return call.endsWith("/entries") || call.endsWith("/events") ? Switches.Feature.HISTORY : null;
    }

    /** Null for those that pass: commands have {@link Admission}, and Kafka's clients cannot do without the registry. */
    private static @Nullable Priority priorityOf(String call) {
        if (call.equals("POST /v1/commands") || call.equals("GET /v1/status") || call.contains(" /registry")) {
            return null;
        }
        if (call.startsWith("GET /v1/commands/") || call.contains("/cashier")) {
            return Priority.FINISHING;
        }
        if (featureOf(call) != null) {
            return Priority.REPORT;
        }
        return call.startsWith("GET ") ? Priority.READ : Priority.NEW;
    }

    private Endpoint switched(Switches.@Nullable Feature feature, Endpoint endpoint) {
        return feature == null
                ? endpoint
                : call -> {
                    if (!switches.isOff(feature)) {
                        return endpoint.answer(call);
                    }
                    throw switches.modeOf(feature) == Switches.Mode.OFF
                            ? new Problem(503, "an operator has switched off " + EnumNames.of(feature))
                            : shed(Priority.REPORT);
                };
    }

    private Endpoint limited(@Nullable Priority priority, Endpoint endpoint) {
        return priority == null
                ? endpoint
                : call -> {
                    if (overload.loopRefuses(priority, call.lag()) || overload.nodeRefuses(priority)) {
                        throw shed(priority);
                    }
                    RateLimits.Refusal refusal = limits.take(call.identity().name(), 1);
                    return refusal == null
                            ? endpoint.answer(call)
                            : completedFuture(
                                    new Problem(429, refusal.why()).document().retryAfter(refusal.retryAfter()));
                };
    }

    private Problem shed(Priority priority) {
        overload.refused(priority);
        return new Problem(429, OVERLOADED);
    }
}
