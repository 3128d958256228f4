package dev.twinbook.ledger.rules;

/** The product's own accounts. Each is opened by its first entry. */
public final class OwnAccounts {
    private static final String ESCROW = Names.OWN + "escrow.";
    private static final String FEES = Names.OWN + "fees.";

    private OwnAccounts() {}

    public static String escrow(String currency, String set) {
        return ESCROW + currency + "@" + set;
    }

    public static String fees(String currency, String set) {
        return FEES + currency + "@" + set;
    }

    /** Whether its balance must always equal what the product owes, so that no client may post to it. */
    static boolean isSealed(String account) {
        return account.startsWith(ESCROW);
    }
}
