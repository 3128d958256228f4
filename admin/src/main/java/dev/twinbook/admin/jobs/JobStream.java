package dev.twinbook.admin.jobs;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.twinbook.gateway.http.Answer;
import dev.twinbook.gateway.http.Call;
import dev.twinbook.gateway.http.Problem;
import dev.twinbook.ledger.state.DamagedStateException;
import dev.twinbook.runtime.DamagedLogException;
import dev.twinbook.runtime.UnavailableException;
import dev.twinbook.runtime.job.Progress;
import dev.twinbook.runtime.time.MonotonicTime;
import dev.twinbook.schemas.json.Json;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringWriter;
import java.io.Writer;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;

/**
 * The answer to a long job, as JSON Lines. Each line has one field: {@code progress}, {@code finding} or {@code output},
 * and the last {@code result} or {@code error}. The job ends when its caller hangs up. Threads may share it.
 */
public final class JobStream implements Progress {
    /** Returns the result. It may throw IllegalArgumentException for a wrong request. */
    public interface Job {
        Object run(JobStream stream) throws IOException;
    }

    private record JobProgress(String step, long done, long total) {}

    private record Trouble(String kind, String detail) {}

    private static final Duration TELL_EVERY = Duration.ofMillis(500);

    private final OutputStream out;
    private final Map<String, MonotonicTime> toldAt = new HashMap<>();
    private volatile boolean abandoned;

    private JobStream(OutputStream out) {
        this.out = out;
    }

    /** A job sees every name, so a token that is limited to some may run none. */
    public static CompletableFuture<Answer> answer(Call call, Job job) {
        if (!call.identity().prefixes().isEmpty()) {
            throw new Problem(403, "this call needs a token that is not limited to name prefixes");
        }
        return CompletableFuture.completedFuture(
                Answer.streamed("application/x-ndjson", out -> new JobStream(out).run(job)));
    }

    private void run(Job job) throws IOException {
        try {
            at("starting", 0, 0);
            send("result", job.run(this));
        } catch (CancellationException e) {
            throw new IOException(e.getMessage(), e);
        } catch (UnavailableException e) {
            fail("unavailable", e);
        } catch (DamagedLogException | DamagedStateException e) {
            fail("damaged", e);
        } catch (IllegalArgumentException e) {
            fail("invalid", e);
        }
    }

    private void fail(String kind, RuntimeException cause) {
        send("error", new Trouble(kind, String.valueOf(cause.getMessage())));
    }

    @Override
    public synchronized void at(String step, long done, long total) {

        MonotonicTime told = toldAt.get(step);
        if (abandoned || told == null || told.isOlderThan(TELL_EVERY)) {
            toldAt.put(step, MonotonicTime.now());
            write("progress", new JobProgress(step, done, total), true);
        }
    }

    void send(String field, Object value) {
        write(field, value, false);
    }

    /** Text for the caller's standard output. Closing it sends what is left. */
    Writer output() {
        return new StringWriter() {
            private static final int CHUNK = 1 << 16;

            @Override
            public void write(String text) {
                super.write(text);
                if (getBuffer().length() > CHUNK) {
                    close();
                }
            }

            @Override
            public void close() {
                send("output", toString());
                getBuffer().setLength(0);
            }
        };
    }

    private synchronized void write(String field, Object value, boolean atOnce) {
        try {
            if (!abandoned) {
                out.write((Json.write(Map.of(field, value)) + "\n").getBytes(UTF_8));
                if (atOnce) {
                    out.flush();
                }
                return;
            }
        } catch (IOException e) {
            abandoned = true;
        }
        throw new CancellationException("the caller has hung up");
    }
}
