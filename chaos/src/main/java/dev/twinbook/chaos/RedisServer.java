package dev.twinbook.chaos;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import redis.clients.jedis.DefaultJedisClientConfig;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.JedisClientConfig;
import redis.clients.jedis.exceptions.JedisConnectionException;

/** One of a city's Redis servers or Sentinels. */
record RedisServer(TwoCitySetup trial, HostAndPort address, JedisClientConfig settings) {
    static RedisServer master(TwoCitySetup trial, String city) {
        JsonNode redis = trial.product().addresses().city(city).path("redis");
        JedisClientConfig settings = DefaultJedisClientConfig.builder()
                .password(redis.path("password").asText())
                .timeoutMillis(30_000)
                .build();
        String master = new RedisServer(
                        trial, HostAndPort.from(redis.at("/sentinels/0").asText()), settings)
                .call(sentinel -> String.join(
                        ":",
                        sentinel.sentinelGetMasterAddrByName(
                                redis.path("master").asText())));
        return new RedisServer(trial, HostAndPort.from(master), settings);
    }

    long pid() {
        return Long.parseLong(call(redis -> redis.info("server")).replaceFirst("(?s).*process_id:(\\d+).*", "$1"));
    }

    /** It tries again, since a failover left from an earlier fault closes the server's connections. */
    <T> T call(Function<Jedis, T> request) {
        AtomicReference<T> answer = new AtomicReference<>();
        trial.await("Redis at " + address + " answers", () -> {
            try (Jedis redis = new Jedis(address, settings)) {
                answer.set(request.apply(redis));
                return true;
            } catch (JedisConnectionException closed) {
                return false;
            }
        });
        return Objects.requireNonNull(answer.get());
    }
}
