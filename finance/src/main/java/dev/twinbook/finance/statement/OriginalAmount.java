package dev.twinbook.finance.statement;

/** What a customer paid or got back, in minor units, before the processor converted it. Money in is positive. */
public record OriginalAmount(long amount, String currency) {}
