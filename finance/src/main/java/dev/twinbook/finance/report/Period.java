package dev.twinbook.finance.report;

import dev.twinbook.finance.report.sheet.DateBasis;
import dev.twinbook.projections.cut.Cut;

/**
 * Days, and the two consistent cuts between which their events were booked.
 *
 * @param latest how far the logs are searched for events that were booked later, and dated back
 */
public record Period(Days days, DateBasis by, Cut start, Cut end, Cut latest) {}
