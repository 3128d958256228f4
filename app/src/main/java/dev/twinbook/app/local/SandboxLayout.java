package dev.twinbook.app.local;

import dev.twinbook.app.Failure;
import dev.twinbook.app.config.Deployment;
import dev.twinbook.app.config.SetConfig;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The shape of a sandbox: its cities, how many Sets and nodes each has, and the one-way delay between them. */
public record SandboxLayout(List<String> cities, int sets, int nodes, Duration linkDelay) {
    private static final int MAX_CITIES = 8;
    private static final int MAX_SETS = 64;
    static final int MAX_NODES = 8;
    private static final Duration MAX_DELAY = Duration.ofMillis(200);

    static final SandboxLayout SMALLEST = new SandboxLayout(List.of("local"), 1, 1, Duration.ZERO);

    /** What the user asked for. Whatever is absent stays as the folder has it. */
    public record Request(
            @Nullable List<String> cities,
            @Nullable Integer sets,
            @Nullable Integer nodes,
            @Nullable Duration linkDelay) {
        public static final Request AS_IT_IS = new Request(null, null, null, null);

        SandboxLayout over(SandboxLayout base) {
            return new SandboxLayout(
                    cities == null ? base.cities : cities,
                    sets == null ? base.sets : sets,
                    nodes == null ? base.nodes : nodes,
                    linkDelay == null ? base.linkDelay : linkDelay);
        }
    }

    public SandboxLayout {
        checkRange("--cities", cities.size(), MAX_CITIES);
        checkRange("--sets", sets, MAX_SETS);
        checkRange("--nodes", nodes, MAX_NODES);
        if (linkDelay.isNegative() || linkDelay.compareTo(MAX_DELAY) > 0) {
            throw Failure.usage("--link-delay takes from 0 to " + MAX_DELAY.toMillis() + " milliseconds");
        }
        for (String city : cities) {
            if (!Deployment.NAME.matcher(setName(city, sets)).matches()
                    || Set.of("sys", "any", Sandbox.WITNESS).contains(city)) {
                throw Failure.usage(
                        "--cities: '" + city
                                + "' cannot name a city; use up to 36 ASCII letters, digits, - and _, and not sys, any or witness");
            }
        }
        if (setsOf(cities, sets).stream().map(SetConfig::name).distinct().count() < (long) cities.size() * sets) {
            throw Failure.usage("--cities: two Sets would have the same name");
        }
    }

    static SandboxLayout parse(String text) {
        String[] words = text.split(" ", -1);
        return new SandboxLayout(
                List.of(words[0].split(",", -1)),
                Integer.parseInt(words[1]),
                Integer.parseInt(words[2]),
                Duration.parse(words[3]));
    }

    String text() {
        return String.join(",", cities) + " " + sets + " " + nodes + " " + linkDelay;
    }

    /** Each city's Sets are backed up in the next city. */
    List<SetConfig> allSets() {
        return setsOf(cities, sets);
    }

    /** A Set holds money, so none may be left out of a sandbox that has had it. */
    void checkKeeps(SandboxLayout stored) {
        if (!cities.containsAll(stored.cities) || sets < stored.sets) {
            throw Failure.usage("this sandbox has --cities %s --sets %d, and cannot lose any; use another --dir"
                    .formatted(String.join(",", stored.cities), stored.sets));
        }
    }

    private static List<SetConfig> setsOf(List<String> cities, int sets) {
        List<SetConfig> all = new ArrayList<>();
        for (int city = 0; city < cities.size(); city++) {
            String home = cities.get(city);
            String next = cities.get((city + 1) % cities.size());
            for (int number = 1; number <= sets; number++) {
                all.add(new SetConfig(setName(home, number), home, next.equals(home) ? null : next, false));
            }
        }
        return all;
    }

    private static String setName(String city, int number) {
        return number == 1 ? city : city + "-" + number;
    }

    private static void checkRange(String option, int count, int max) {
        if (count < 1 || count > max) {
            throw Failure.usage(option + " takes from 1 to " + max);
        }
    }
}
