package dev.twinbook.finance.report.sheet;

/** Which date puts an entry into a report's days. */
public enum DateBasis {
    /** The day that its command gave, or else the day of its booking. */
    EFFECTIVE,
    BOOKED
}
