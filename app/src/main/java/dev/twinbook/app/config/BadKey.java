package dev.twinbook.app.config;

/** A record's refusal of one of its own keys. The reader adds the file and the way to the record. */
final class BadKey extends IllegalArgumentException {
    BadKey(String key, String problem) {
        super(key + " " + problem);
    }

    static void unless(boolean fine, String key, String problem) {
        if (!fine) {
            throw new BadKey(key, problem);
        }
    }
}
