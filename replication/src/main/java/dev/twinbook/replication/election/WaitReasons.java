package dev.twinbook.replication.election;

/** Why a Set waits for an operator, and what they can do. */
public final class WaitReasons {
    private WaitReasons() {}

    public static String acceptLoss(String set, String city) {
        return "twinbook failover --set " + set + " --to " + city + " --accept-loss";
    }

    static String move(ClusterView now) {
        return "twinbook failover --set " + now.spec().name() + " --to " + now.city();
    }

    static String suspect(ClusterView now) {
        boolean wasOnlyCopy = now.own().copy().alone()
                || (now.witnessRecord() != null
                        && now.city().equals(now.witnessRecord().sole()));
        String fact = "this city's database was restored, promoted or emptied";
        return wasOnlyCopy
                ? fact + ", and it alone had the latest payments. Bring back the newest database" + orAcceptLoss(now)
                : fact + ", so " + now.peer() + " must take the Set and refill it. See that city's status";
    }

    static String outdated(ClusterView now) {
        return "a loss was accepted in another city, and this city's copy has yet to follow";
    }

    static String asyncWriterLost(ClusterView now) {
        return "it is async, and " + lostPeer(now) + ". Bring that city back" + orAcceptLoss(now);
    }

    static String cannotGoSolo(ClusterView now) {
        if (!now.witnessReachability().isHeard()) {
            return lostPeer(now) + ", and the witness does not answer. Bring one of them back" + orAcceptLoss(now);
        }
        if (now.theirs() == null
                && now.witnessRecord() != null
                && now.peer().equals(now.witnessRecord().sole())) {
            return lostPeer(now) + ", and only that city is known to have every payment. If just the link is cut, it"
                    + " still writes the Set. Otherwise bring that city back" + orAcceptLoss(now);
        }
        String witness = now.witnessRecord() == null
                ? "the witness has no record of the Set"
                : "only that city is known to have every payment";
        return lostPeer(now) + ", and " + witness + ". Bring that city back" + orAcceptLoss(now);
    }

    private static String lostPeer(ClusterView now) {
        if (now.theirs() == null) {
            return now.peer() + " does not answer";
        }
        return now.suspectPeer() != null
                ? "the database of " + now.peer() + " was restored, promoted or emptied"
                : "the copy in " + now.peer() + " is of an earlier generation";
    }

    private static String orAcceptLoss(ClusterView now) {
        return ", or give up what only it had with: " + acceptLoss(now.spec().name(), now.city());
    }
}
