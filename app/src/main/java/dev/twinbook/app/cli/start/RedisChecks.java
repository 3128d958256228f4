package dev.twinbook.app.cli.start;

import static java.util.Objects.requireNonNull;

import dev.twinbook.app.config.Deployment;
import dev.twinbook.app.config.RedisConfig;
import dev.twinbook.projections.redis.RedisRights;
import dev.twinbook.runtime.UnavailableException;

/** Finds what is wrong with a city's Redis. */
final class RedisChecks {
    private final Deployment deployment;
    private final ServerFaults faults;

    RedisChecks(Deployment deployment, ServerFaults faults) {
        this.deployment = deployment;
        this.faults = faults;
    }

    void checkForStart(String city) {
        listens(city);
    }

    private boolean listens(String city) {
        RedisConfig redis = deployment.city(city).redis();
        return redis != null
                && faults.listens(redis.url() == null ? "Redis Sentinel" : "Redis", redis.addresses(), 1, "");
    }

    /** For {@code config check --connect}. */
    void checkAll(String city) {
        try {
            if (listens(city)) {
                RedisRights rights = RedisRights.of(requireNonNull(deployment.redis(city)));
                faults.problems.addAll(rights.problems());
                faults.warnings.addAll(rights.warnings());
            }
        } catch (UnavailableException e) {
            faults.unreachable.add("cannot log in to " + e.getMessage());
        }
    }
}
