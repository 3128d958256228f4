package dev.twinbook.gateway.health;

/**
 * What one node has lately seen of one route.
 *
 * @param samples of a quarter of a second each, in which calls ended or stood overdue
 * @param badSamples those in which most calls failed, or they were slow
 */
record RouteReport(
        Route route, String node, int samples, int badSamples, long calls, double successRate, double latencyMillis) {
    static final int SAMPLES = 4;
    private static final int BAD_TO_BE_SICK = 3;

    boolean saysSick() {
        return badSamples >= BAD_TO_BE_SICK;
    }

    boolean saysWell() {
        return badSamples == 0;
    }
}
