package dev.twinbook.schemas.event;

/** One side of a movement of money, with the account's balance and version after it. */
public record Entry(String account, String currency, long amount, long balance, long version) {}
