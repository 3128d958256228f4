package dev.twinbook.schemas.event;

/** A share of an order's part that goes to another account than the payee. */
public record Fee(String to, long amount) {
    /** The account that gets an order's plain {@code fee}. */
    public static String defaultAccount(String currency, String set) {
        return "sys.fees." + currency + "@" + set;
    }
}
