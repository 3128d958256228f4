package dev.twinbook.bench;

/** Makes commands. */
interface Workload {
    /** Appends the JSON of the next one, in ASCII. */
    void next(StringBuilder json);
}
