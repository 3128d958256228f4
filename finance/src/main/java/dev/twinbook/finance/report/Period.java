package dev.twinbook.finance.report;

import dev.twinbook.projections.cut.Cut;

/** Days, and the two consistent cuts between which their events lie. */
public record Period(Days days, Cut start, Cut end) {}
