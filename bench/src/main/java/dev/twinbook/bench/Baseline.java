package dev.twinbook.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.twinbook.sandbox.DatabaseAddress;
import dev.twinbook.sandbox.Postgres;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;

/** The speed of {@code baseline.sql}, by the method at its foot, on a PostgreSQL with the sandbox's settings. */
record Baseline(LoadResult single, LoadResult batched) {
    private static final String CALL =
            "select transfer(gen_random_uuid()::text, 'u' || (1 + floor(random() * 100000))::int, 'shop', 1)";
    private static final Duration LENGTH = Duration.ofSeconds(10);
    private static final int BATCH = 100;

    static Baseline measure(Path folder) throws IOException, InterruptedException {
        return new Baseline(
                pgbench(folder.resolve("single"), CALL, 4, 1),
                pgbench(folder.resolve("batched"), CALL + " from generate_series(1, " + BATCH + ")", 1, BATCH));
    }

    private static LoadResult pgbench(Path folder, String call, int clients, int transfersACall)
            throws IOException, InterruptedException {
        try (Postgres postgres = new Postgres(folder.resolve("postgres"))) {
            postgres.start();
            DatabaseAddress database = postgres.database();
            try (Connection connection = database.connect();
                    Statement statement = connection.createStatement();
                    InputStream sql = Baseline.class.getResourceAsStream("baseline.sql")) {
                statement.execute(new String(sql.readAllBytes(), UTF_8));
            } catch (SQLException e) {
                throw new IOException(e);
            }
            Path script = Files.writeString(folder.resolve("call.sql"), call + ";\n");
            ProcessBuilder command = new ProcessBuilder(
                            Postgres.program("pgbench").toString(),
                            "-n",
                            "-M",
                            "prepared",
                            "-T",
                            "" + LENGTH.toSeconds(),
                            "-c",
                            "" + clients,
                            "-f",
                            script.toString(),
                            "--log",
                            "--log-prefix=" + folder.resolve("latencies"),
                            "-h",
                            database.host(),
                            "-p",
                            "" + database.port(),
                            "-U",
                            database.user(),
                            database.name())
                    .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                    .redirectError(ProcessBuilder.Redirect.INHERIT);
            command.environment().put("PGPASSWORD", database.password());
            Process process = command.start();
            BenchRun.require(process.waitFor() == 0, "pgbench ran");

            Histogram latencies = new Histogram(3);
            try (Stream<String> lines = Files.lines(folder.resolve("latencies." + process.pid()))) {
                lines.forEach(line -> latencies.recordValue(Long.parseLong(line.split(" ", -1)[2])));
            }
            return new LoadResult(latencies.getTotalCount() * transfersACall, LENGTH, latencies);
        }
    }
}
