package dev.twinbook.chaos;

import static dev.twinbook.chaos.TwoCitySetup.PAIR;
import static dev.twinbook.chaos.TwoCitySetup.WITNESS;

import dev.twinbook.schemas.EnumNames;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/**
 * One fault of a campaign.
 *
 * @param part of the site, or empty for all of it; for a cut, the other end; for the bank, its line
 * @param how a clock's offset in seconds, a cut's direction, or the bank's behaviour
 */
record Fault(Kind kind, String site, String part, String how) {
    static final String REDIS_MASTER = "redis-master";
    static final String ONE_WAY = "one-way";

    enum Kind {
        KILL,
        PAUSE,
        CUT,
        /** A planned failover, which the other fault of a pair may defeat. */
        MOVE,
        BANK,
        /** Needs libfaketime. */
        SKEW,
        /** Needs the right to mount. */
        FILL,
        /** Needs a C compiler. */
        SKEW_NODE,
        STALL_STANDBY,
        FILL_REDIS,
        /** Many payouts at once, at a slow bank. */
        BACKLOG
    }

    /** One fault, or two that strike different things. */
    static List<Fault> drawRound(Random random, List<Kind> kinds, int nodes) {
        Fault first = draw(random, kinds, nodes);
        Fault second = draw(random, kinds, nodes);
        return random.nextInt(4) == 0 || first.clashesWith(second) ? List.of(first) : List.of(first, second);
    }

    private static Fault draw(Random random, List<Kind> kinds, int nodes) {
        // Kills and pauses have the most targets.
        List<Kind> weighted = new ArrayList<>(kinds);
        kinds.stream().filter(kind -> kind == Kind.KILL || kind == Kind.PAUSE).forEach(weighted::add);
        Kind kind = weighted.get(random.nextInt(weighted.size()));
        String city = PAIR.get(random.nextInt(PAIR.size()));
        String node = "node-" + (1 + random.nextInt(nodes));
        return switch (kind) {
            case KILL, PAUSE -> {
                String part = oneOf(
                        random, "", "nodes", node, "postgres", "postgres", "kafka", "redis", REDIS_MASTER, WITNESS);
                yield part.equals(WITNESS) ? new Fault(kind, WITNESS, "postgres", "") : new Fault(kind, city, part, "");
            }
            case CUT -> {
                String end = oneOf(random, TwoCitySetup.other(city), TwoCitySetup.other(city), WITNESS, "");
                yield new Fault(kind, city, end, end.isEmpty() ? "" : oneOf(random, "", ONE_WAY));
            }
            case MOVE -> new Fault(kind, city, "", "");
            case BANK ->
                new Fault(
                        kind,
                        "",
                        oneOf(random, "", "", "a"),
                        oneOf(random, "decline", "late", "twice", "drop", "garbage", "hang", "down"));
            case SKEW -> new Fault(kind, city, "postgres", oneOf(random, "+3", "-3", "+3600", "-3600"));
            case FILL -> new Fault(kind, city, oneOf(random, node, "postgres", "postgres", "kafka"), "");
            // Never a database's hour: a node and its database that are wrong together would date events ahead.
            case SKEW_NODE -> new Fault(kind, city, node, oneOf(random, "+3", "-3", "+600", "-600"));
            case STALL_STANDBY, BACKLOG -> new Fault(kind, city, "", "");
            case FILL_REDIS -> new Fault(kind, city, REDIS_MASTER, "");
        };
    }

    /** Whether one fault would undo the other. */
    private boolean clashesWith(Fault other) {
        if (kind == other.kind && !strikesProcesses()) {
            return true;
        }
        return strikesProcesses()
                && other.strikesProcesses()
                && site.equals(other.site)
                && (targetGroup().startsWith(other.targetGroup())
                        || other.targetGroup().startsWith(targetGroup()));
    }

    private boolean strikesProcesses() {
        return kind == Kind.KILL || kind == Kind.PAUSE || kind == Kind.FILL || kind == Kind.FILL_REDIS;
    }

    private String targetGroup() {
        return part.equals("nodes") ? "node" : part;
    }

    private static String oneOf(Random random, String... choices) {
        return choices[random.nextInt(choices.length)];
    }

    @Override
    public String toString() {
        return String.join(" ", EnumNames.of(kind), site, part, how)
                .replaceAll(" +", " ")
                .strip();
    }
}
