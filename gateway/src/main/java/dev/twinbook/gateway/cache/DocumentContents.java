package dev.twinbook.gateway.cache;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.CompletableFuture.completedFuture;

import com.github.benmanes.caffeine.cache.AsyncCache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.twinbook.gateway.http.Answer;
import dev.twinbook.ledger.log.LogReader;
import dev.twinbook.ledger.rules.Names;
import dev.twinbook.projections.redis.CacheReader;
import dev.twinbook.runtime.UnavailableException;
import dev.twinbook.schemas.Sha256;
import dev.twinbook.schemas.avro.Schemas;
import dev.twinbook.schemas.event.Document;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.HexFormat;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * Documents, ready to be sent. A node keeps the hot ones, and all their readers share one copy. Others come from Redis,
 * or else from this city's log, and are checked against their hash.
 */
public final class DocumentContents implements AutoCloseable {
    private record Wanted(Document document, boolean gzip) {}

    private static final long MAX_BYTES = 128 << 20;
    private static final int OVERHEAD_BYTES = 2 << 10;
    private static final Duration LIFE_UNREAD = Duration.ofMinutes(10);
    private static final int TAG_HASH_BYTES = 16;
    private static final int MIN_COMPRESSED_BYTES = 1 << 10;

    /** Few loader threads bound the memory that loads take, and the rate at which the log is read. */
    private static final int LOADERS = 2;

    private static final int MAX_WAITING = 10_000;

    /** A fresh read can know of a version before this city's copy of the log has it. */
    private static final int TRIES = 100;

    private static final Executor A_LITTLE_LATER =
            CompletableFuture.delayedExecutor(50, TimeUnit.MILLISECONDS, Runnable::run);

    /** Whatever is stored, a browser runs no script in it, and gives it an origin of its own. */
    private static final String POLICY = "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:";

    private final @Nullable CacheReader redis;
    private final LogReader log;
    private final Counter fromRedis;
    private final Counter fromLog;
    private final ExecutorService loaders = new ThreadPoolExecutor(
            LOADERS,
            LOADERS,
            0,
            TimeUnit.SECONDS,
            new ArrayBlockingQueue<>(MAX_WAITING),
            new DefaultThreadFactory("document-loader", true));
    private final AsyncCache<Wanted, Answer> hot = Caffeine.newBuilder()
            .executor(Runnable::run)
            .expireAfterAccess(LIFE_UNREAD)
            .maximumWeight(MAX_BYTES)
            .weigher((Wanted wanted, Answer answer) ->
                    OVERHEAD_BYTES + (int) wanted.document().size())
            .buildAsync();

    /** @param redis null in a city without one */
    public DocumentContents(@Nullable CacheReader redis, LogReader log, MeterRegistry meters) {
        this.redis = redis;
        this.log = log;
        fromRedis = meters.counter("twinbook.documents.loads", "from", "redis");
        fromLog = meters.counter("twinbook.documents.loads", "from", "log");
    }

    /**
     * A version's ETag, without its quotes. The number alone would not do, since a restore can give it to other content.
     */
    public static String tag(Document document) {
        byte[] hash = Sha256.of(document.sha256() + document.contentType());
        return document.version() + "-" + HexFormat.of().formatHex(hash, 0, TAG_HASH_BYTES);
    }

    /** The headers of every answer about a version, also of a 304. */
    public static Map<String, String> headers(Document document) {
        return Map.of(
                "etag",
                "\"" + tag(document) + "\"",
                "document-version",
                Long.toString(document.version()),
                "cache-control",
                "private, no-cache",
                "vary",
                "accept-encoding",
                "content-security-policy",
                POLICY,
                "x-content-type-options",
                "nosniff");
    }

    public CompletableFuture<Answer> answer(Document document, boolean takesGzip) {
        Wanted wanted = new Wanted(document, takesGzip && document.size() >= MIN_COMPRESSED_BYTES);
        return hot.get(wanted, (absent, executor) -> load(absent, TRIES));
    }

    private CompletableFuture<Answer> load(Wanted wanted, int tries) {
        return CompletableFuture.supplyAsync(
                        () -> content(wanted.document()).map(content -> answerOf(wanted, content)), loaders)
                .thenCompose(loaded -> {
                    if (loaded.isPresent()) {
                        return completedFuture(loaded.get());
                    }
                    if (tries == 1) {
                        throw new UnavailableException("this city's log does not have that version yet; try again");
                    }
                    return completedFuture(wanted).thenComposeAsync(same -> load(same, tries - 1), A_LITTLE_LATER);
                });
    }

    private Optional<byte[]> content(Document document) {
        Optional<byte[]> cached = redis == null
                ? Optional.empty()
                : redis.content(document.document())
                        .exceptionally(failure -> Optional.empty())
                        .join()
                        .filter(document::has);
        (cached.isPresent() ? fromRedis : fromLog).increment();
        return cached.or(() -> log.batchAt(Names.setOf(document.document()), document.seq())
                .map(batch -> {
                    batch.requireIntact();
                    return log.batchReader().encodedEvents(batch).get((int) (document.seq() - batch.firstSeq()));
                })
                .map(event -> Schemas.EVENTS.decode(event).document())
                .map(Document::content)
                .map(content -> content.getBytes(UTF_8))
                .filter(document::has));
    }

    private static Answer answerOf(Wanted wanted, byte[] content) {
        Document document = wanted.document();
        Answer answer =
                Answer.forMany(document.contentType(), wanted.gzip() ? gzip(content) : content, headers(document));
        return wanted.gzip() ? answer.with("content-encoding", "gzip") : answer;
    }

    private static byte[] gzip(byte[] content) {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(packed)) {
            out.write(content);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return packed.toByteArray();
    }

    @Override
    public void close() {
        loaders.shutdownNow();
    }
}
