package dev.twinbook.gateway.access;

import java.util.List;

/** What a caller may do, from the narrowest to the widest. */
public enum Scope {
    READ,
    /** Audits and their repairs, failover, routes, switches and drills. */
    OPERATE,
    /** Reconciling, closing, the chart, imports, settling, chargebacks and returns. */
    FINANCE,
    WRITE,
    /** Includes all others. */
    ADMIN;

    /** For the lists that finance work cannot do without. */
    public static final List<Scope> READ_OR_FINANCE = List.of(READ, FINANCE);

    /** For what an operator must see. */
    public static final List<Scope> READ_OR_OPERATE = List.of(READ, OPERATE);

    /** All of them, for a message. */
    public static final String NAMES = "read, write, finance, operate and admin";
}
