package dev.twinbook.ledger.rules;

/** Inside the product every account, order and hold is spelt {@code name@set}. */
public final class Names {
    /** What the product's own names and command ids start with. */
    public static final String OWN = "sys.";

    /** The Set that holds what the whole deployment shares. */
    public static final String CONTROL_SET = "sys";

    private Names() {}

    public static String setOf(String name) {
        return name.substring(name.lastIndexOf('@') + 1);
    }

    public static boolean isIn(String name, String set) {
        return name.endsWith(set) && name.lastIndexOf('@') == name.length() - set.length() - 1;
    }

    /** The id of the product's own commands about a step. */
    static String ofStep(String step) {
        return OWN + "step." + step;
    }

    public static boolean isOwn(String name) {
        return name.startsWith(OWN);
    }
}
