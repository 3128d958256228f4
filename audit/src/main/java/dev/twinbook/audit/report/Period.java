package dev.twinbook.audit.report;

import dev.twinbook.audit.cut.Cut;

/** Days, and the two consistent cuts between which their events lie. */
public record Period(Days days, Cut start, Cut end) {}
