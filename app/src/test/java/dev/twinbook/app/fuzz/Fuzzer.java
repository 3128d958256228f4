package dev.twinbook.app.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Feeds a parser with damaged copies of sound inputs. {@code -Dfuzz.times=20} makes each run that much longer, and
 * {@code -Dfuzz.seed=2} takes other inputs.
 */
final class Fuzzer {
    interface Parser {
        /** @return false for a clean refusal; whatever is thrown is a fault */
        boolean takes(byte[] input) throws Exception;
    }

    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    private static final int TIMES = Integer.getInteger("fuzz.times", 1);
    private static final long MAX_ALLOCATED_BYTES = 128 << 20;
    private static final Duration MAX_PROCESSOR_TIME = Duration.ofSeconds(3);
    private static final Duration HUNG = Duration.ofMinutes(2).multipliedBy(TIMES);
    private static final int MAX_QUOTE = 4_000;

    private final Parser parser;
    private final Map<String, String> faults = new TreeMap<>();
    private int refused;

    private Fuzzer(Parser parser) {
        this.parser = parser;
    }

    static void run(int rounds, List<byte[]> sound, Parser parser) throws Exception {
        for (byte[] input : sound) {
            assertThat(parser.takes(input)).as(new String(input, ISO_8859_1)).isTrue();
        }
        Fuzzer fuzzer = new Fuzzer(parser);
        Mutations mutations = new Mutations(Long.getLong("fuzz.seed", 1), sound);
        assertTimeoutPreemptively(HUNG, () -> {
            for (int i = 0; i < rounds * TIMES; i++) {
                fuzzer.attempt(mutations.next());
            }
        });
        assertThat(fuzzer.faults).as("the first input of each fault, in Base64").isEmpty();
        assertThat(fuzzer.refused).isPositive();
    }

    private void attempt(byte[] input) {
        long bytesBefore = THREADS.getCurrentThreadAllocatedBytes();
        long nanosBefore = THREADS.getCurrentThreadCpuTime();
        try {
            refused += parser.takes(input) ? 0 : 1;
        } catch (Exception | StackOverflowError | AssertionError e) {
            note(e.getClass().getName() + " at " + place(e), e.toString(), input);
        }
        long allocated = THREADS.getCurrentThreadAllocatedBytes() - bytesBefore;
        if (allocated > MAX_ALLOCATED_BYTES) {
            note("runaway memory", allocated + " bytes", input);
        }
        Duration took = Duration.ofNanos(THREADS.getCurrentThreadCpuTime() - nanosBefore);
        if (took.compareTo(MAX_PROCESSOR_TIME) > 0) {
            note("runaway time", took.toString(), input);
        }
    }

    private static String place(Throwable fault) {
        return List.of(fault.getStackTrace()).stream()
                .map(StackTraceElement::toString)
                .filter(frame -> frame.contains("dev.twinbook"))
                .findFirst()
                .orElse("an unknown place");
    }

    private void note(String kind, String detail, byte[] input) {
        String quote = Base64.getEncoder().encodeToString(input);
        faults.putIfAbsent(kind, detail + "\n" + quote.substring(0, Math.min(quote.length(), MAX_QUOTE)) + "\n");
    }
}
