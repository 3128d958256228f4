package dev.twinbook.projections.sql;

import java.util.List;

/** A table that takes rows by COPY. */
record CopyTarget(String table, List<String> columns, Retention retention) {
    /** What becomes of a month's rows when that month is dropped. */
    enum Retention {
        KEPT,
        DELETED,
        /** Their partition is dropped. */
        PARTITIONED
    }
}
