package dev.twinbook.projections.redis;

import redis.clients.jedis.Jedis;

/** A Redis server's answer to {@code INFO}. A field is named by the start of its line, up to its value. */
record ServerInfo(String lines) {
    static ServerInfo of(Jedis redis) {
        return new ServerInfo(redis.info());
    }

    /** Empty if the server has no such field. */
    String text(String field) {
        int at = lines.indexOf('\n' + field);
        return at < 0 ? "" : lines.substring(at + 1 + field.length(), lines.indexOf('\r', at));
    }

    /** 0 if the server has no such field. */
    long number(String field) {
        String text = text(field);
        return text.matches("\\d{1,18}") ? Long.parseLong(text) : 0;
    }
}
