package dev.twinbook.ledger.rules;

import dev.twinbook.schemas.event.Fee;

/** The product's own accounts. Each is opened by its first entry. */
public final class SystemAccounts {
    private static final String ESCROW = Names.OWN + "escrow.";
    private static final String IN_FLIGHT = Names.OWN + "in-flight.";
    private static final String CLEARING = Names.OWN + "clearing.";
    private static final String CHANNEL = Names.OWN + "channel.";
    private static final String OPENING = Names.OWN + "opening.";
    private static final String SUSPENSE = Names.OWN + "suspense.";

    private SystemAccounts() {}

    public static String escrow(String currency, String set) {
        return ESCROW + currency + "@" + set;
    }

    public static String fees(String currency, String set) {
        return Fee.defaultAccount(currency, set);
    }

    /** What has left its payer, and is not yet known to have arrived: the sum of the open steps that send money. */
    public static String inFlight(String currency, String set) {
        return IN_FLIGHT + currency + "@" + set;
    }

    /** What a Set has paid to a peer, less what it got from it. The peer's account for this Set mirrors it. */
    public static String clearing(String peer, String currency, String set) {
        return CLEARING + peer + "." + currency + "@" + set;
    }

    /** One entry for each line of the bank's statement, with the opposite sign. */
    public static String channel(String channel, String currency, String set) {
        return channelPrefix(channel) + currency + "@" + set;
    }

    /** What the names of one channel's accounts start with, in every currency and Set. */
    public static String channelPrefix(String channel) {
        return CHANNEL + channel + ".";
    }

    /** What banks moved against what was booked, until an operator finds its owner. */
    public static String suspense(String currency, String set) {
        return SUSPENSE + currency + "@" + set;
    }

    /** The other side of imported opening balances. */
    public static String opening(String currency, String set) {
        return OPENING + currency + "@" + set;
    }

    static boolean isOpening(String account) {
        return account.startsWith(OPENING);
    }

    /** Whether it is an in-flight or a clearing account. Over all Sets, their sum is the money on its way. */
    public static boolean isInTransit(String account) {
        return account.startsWith(IN_FLIGHT) || account.startsWith(CLEARING);
    }

    /** Whether it must agree with a bank, so that only an admin may post to it. */
    static boolean mirrorsBank(String account) {
        return account.startsWith(CHANNEL) || account.startsWith(SUSPENSE);
    }

    static boolean mayBeOverdrawn(String account) {
        return mirrorsBank(account) || isOpening(account) || account.startsWith(CLEARING);
    }

    /** Whether its balance must always equal what the product owes, so that no client may post to it. */
    static boolean isSealed(String account) {
        return account.startsWith(ESCROW) || isInTransit(account);
    }
}
