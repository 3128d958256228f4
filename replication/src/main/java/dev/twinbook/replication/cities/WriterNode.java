package dev.twinbook.replication.cities;

/** The node that writes a Set. */
public record WriterNode(String city, String node) {}
