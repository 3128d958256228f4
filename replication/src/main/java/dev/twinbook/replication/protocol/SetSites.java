package dev.twinbook.replication.protocol;

/** The stores of a Set, as one of its two cities reaches them. */
public record SetSites(String city, Replica own, Replica peer, Witness witness) {}
