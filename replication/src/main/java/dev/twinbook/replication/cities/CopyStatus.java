package dev.twinbook.replication.cities;

import org.jspecify.annotations.Nullable;

/**
 * How far one city's copy of a Set has come. For a city that does not answer, it is what was last seen.
 *
 * @param state {@code ok}, {@code unreachable}, {@code missing}, {@code suspect} or {@code outdated}
 * @param lagSeconds the age of the oldest event that it lacks
 */
record CopyStatus(
        String set,
        String city,
        String state,
        long seq,
        long lagEvents,
        double lagSeconds,
        @Nullable String problem) {}
