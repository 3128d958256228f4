package dev.twinbook.gateway.access;

import java.util.List;

/** What a caller may do, from the narrowest to the widest. */
public enum Scope {
    READ,
    /** Reconciling, closing, the chart, imports, settling, chargebacks and returns. */
    FINANCE,
    WRITE,
    /** Includes all others. */
    ADMIN;

    /** For the lists that finance work cannot do without. */
    public static final List<Scope> READ_OR_FINANCE = List.of(READ, FINANCE);
}
