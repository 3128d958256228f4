package dev.twinbook.finance.settlement;

/** Where a merchant's account is paid out to. */
public record Destination(String account, String channel, String destination) {}
