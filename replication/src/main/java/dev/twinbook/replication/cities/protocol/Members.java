package dev.twinbook.replication.cities.protocol;

/** The stores of a Set, as one of its two cities reaches them. */
public record Members(String city, Copy own, Copy peer, Witness witness) {}
