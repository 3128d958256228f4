package dev.twinbook.replication.cities;

/** The node that writes a Set. */
public record Writer(String city, String node) {}
