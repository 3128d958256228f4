package dev.twinbook.bench;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.twinbook.app.client.HttpCalls;
import dev.twinbook.app.config.ConfigFile;
import dev.twinbook.app.local.LocalNode;
import dev.twinbook.app.local.Sandbox;
import dev.twinbook.app.local.SandboxFile;
import dev.twinbook.projections.kafka.KafkaSettings;
import dev.twinbook.projections.redis.CacheReader;
import dev.twinbook.projections.redis.RedisSettings;
import dev.twinbook.runtime.database.Database;
import dev.twinbook.runtime.database.PostgresSettings;
import dev.twinbook.runtime.job.Waiting;
import dev.twinbook.runtime.time.MonotonicTime;
import dev.twinbook.schemas.event.Account;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A sandbox, started by {@code twinbook up} with its default settings, as a user would. */
public final class BenchSandbox implements AutoCloseable {
    private static final Duration TIMEOUT = Duration.ofMinutes(20);

    public final Path folder;
    private final Process up;

    public BenchSandbox(Path folder, List<String> options) throws IOException {
        this(folder, up(folder, options));
    }

    /** @param command some version's {@code twinbook up} for that folder */
    public BenchSandbox(Path folder, ProcessBuilder command) throws IOException {
        this.folder = folder;
        up = command.redirectError(ProcessBuilder.Redirect.DISCARD).start();
        Runtime.getRuntime().addShutdownHook(new Thread(up::destroy));
        BenchRun.require(up.inputReader().lines().anyMatch(line -> line.startsWith("ready")), "the sandbox started");
    }

    private static ProcessBuilder up(Path folder, List<String> options) {
        List<String> command = new ArrayList<>(LocalNode.twinbook("up", "--dir", folder.toString()));
        command.addAll(options);
        return new ProcessBuilder(command);
    }

    public SandboxFile addresses() {
        return SandboxFile.read(folder);
    }

    public HttpCalls api(String city) {
        return new HttpCalls(addresses().http(city), addresses().token());
    }

    public HttpCalls bank() {
        return new HttpCalls(List.of(addresses().bank()), addresses().token());
    }

    HttpLoad load(String city) {
        return new HttpLoad(
                URI.create(addresses().http(city).get(0)), addresses().token());
    }

    /** Runs a subcommand on this sandbox, which must succeed, and gives the time that it took. */
    Duration twinbook(String... words) throws IOException, InterruptedException {
        return twinbook(Map.of(), words);
    }

    Duration twinbook(Map<String, String> environment, String... words) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(LocalNode.twinbook(words));
        command.addAll(List.of("--dir", folder.toString()));
        MonotonicTime started = MonotonicTime.now();
        ProcessBuilder builder = new ProcessBuilder(command);
        builder.environment().putAll(environment);
        Process process = builder.redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        BenchRun.require(process.waitFor() == 0, "twinbook " + String.join(" ", words) + " succeeded");
        return started.age();
    }

    long balance(String city, String account) {
        return api(city).get("/v1/accounts/" + account).orFail().path("balance").asLong();
    }

    /** Waits until a city's Redis and SQL both show an account's present version, and gives the time that it took. */
    public Duration awaitProjections(String city, String account) {
        return awaitProjections(city, account, TIMEOUT);
    }

    public Duration awaitProjections(String city, String account, Duration timeout) {
        MonotonicTime started = MonotonicTime.now();
        JsonNode fresh = api(city).get("/v1/accounts/" + account).orFail();
        String name = fresh.path("account").asText();
        long version = fresh.path("version").asLong();
        try (CacheReader cache = new CacheReader(redis(city), new SimpleMeterRegistry());
                Connection sql = sql(city)) {
            BenchRun.require(
                    Waiting.until(
                            timeout,
                            () -> number(
                                                    sql,
                                                    "select coalesce(max(version), 0) from books.accounts where account = ?",
                                                    name)
                                            >= version
                                    && cache.account(name)
                                                    .exceptionally(down -> Optional.empty())
                                                    .join()
                                                    .map(Account::version)
                                                    .orElse(0L)
                                            >= version),
                    "Redis and SQL of " + city + " caught up with " + name);
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
        return started.age();
    }

    public KafkaSettings kafka(String city) {
        return new KafkaSettings(requireNonNull(
                        ConfigFile.read(Sandbox.configIn(folder)).city(city).kafka())
                .clientProperties());
    }

    RedisSettings redis(String city) {
        JsonNode redis = addresses().city(city).path("redis");
        List<String> sentinels =
                redis.path("sentinels").valueStream().map(JsonNode::asText).toList();
        return new RedisSettings(
                sentinels, redis.path("master").asText(), redis.path("password").asText());
    }

    public Connection sql(String city) throws SQLException {
        PostgresSettings settings =
                new PostgresSettings(addresses().city(city).path("postgres").asText());
        return DriverManager.getConnection(settings.jdbcUrl(), settings.credentials());
    }

    public static long number(Connection sql, String query, Object... parameters) {
        try (PreparedStatement statement = Database.prepare(sql, query, parameters);
                ResultSet row = statement.executeQuery()) {
            row.next();
            return row.getLong(1);
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    /** The most resident memory that a city's first node has had, by Linux's account. */
    long peakResidentBytes(String city) throws IOException {
        return memoryBytes(city, "VmHWM:");
    }

    long residentBytes(String city) throws IOException {
        return memoryBytes(city, "VmRSS:");
    }

    private long memoryBytes(String city, String heading) throws IOException {
        long pid = addresses().city(city).path("pids").path("nodes").path(0).asLong();
        return memoryBytes(Path.of("/proc/" + pid + "/status"), heading);
    }

    static long memoryBytes(Path procFile, String heading) throws IOException {
        return Files.readAllLines(procFile).stream()
                .filter(line -> line.startsWith(heading))
                .mapToLong(line -> 1024 * Long.parseLong(line.replaceAll("\\D", "")))
                .sum();
    }

    @Override
    public void close() {
        up.destroy();
        up.onExit().join();
    }
}
