package dev.twinbook.bench;

import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;

/** Runs a load in one city, and prints its rate with the stores' ages. A rate is lasting only if both stay fresh throughout. */
final class LastingRate {
    interface Load {
        LoadResult during(Duration length) throws IOException;
    }

    static final Duration WARM_UP = Duration.ofSeconds(5);

    private static final String CITY = "local";
    private static final Duration MAX_REDIS_AGE = Duration.ofSeconds(2);
    private static final Duration MAX_SQL_AGE = Duration.ofSeconds(5);

    private LastingRate() {}

    static LoadResult measure(BenchRun run, BenchSandbox product, String work, LoadResult against, Load load)
            throws IOException {
        try (AgeProbe probe = new AgeProbe(product, CITY)) {
            LoadResult measured = load.during(run.length);
            AgeProbe.Ages ages = probe.finish();
            boolean fresh =
                    ages.redis().compareTo(MAX_REDIS_AGE) <= 0 && ages.sql().compareTo(MAX_SQL_AGE) <= 0;
            run.print(work + ", for " + run.length.toSeconds() + " s", measured, against);
            run.print(
                    "  greatest age",
                    "Redis %.2f s   SQL %.2f s   %s",
                    BenchRun.seconds(ages.redis()),
                    BenchRun.seconds(ages.sql()),
                    fresh ? "fresh" : "STALE");
            return measured;
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }
}
