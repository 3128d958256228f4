package dev.twinbook.app.cli.common;

import com.fasterxml.jackson.databind.JsonNode;
import dev.twinbook.app.Failure;
import dev.twinbook.app.client.AdminPort;
import dev.twinbook.app.client.ProgressLines;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;

/** Runs a job on the nodes of every city that was asked for. */
public final class EachNode {
    /** @see #run */
    public interface Job {
        /** @param first whether this node is to see to what its city's nodes share */
        void on(AdminPort node, boolean first);
    }

    private EachNode() {}

    /**
     * A node that is down is passed over, with a word, as long as another of its city answers.
     *
     * @return why each city that it could not run in was left out
     */
    public static List<String> run(Target target, PrintWriter err, Job job) {
        List<String> leftOut = new ArrayList<>();
        for (List<AdminPort> city : target.adminPorts()) {
            List<String> failures = new ArrayList<>();
            boolean first = true;
            for (AdminPort node : city) {
                try {
                    job.on(node, first);
                    first = false;
                } catch (Failure e) {
                    failures.add(whyUnreachable(e));
                }
            }
            if (first) {
                leftOut.addAll(failures);
            } else {
                failures.forEach(failure -> err.println("twinbook: a node was passed over: " + failure));
            }
        }
        return leftOut;
    }

    /** Runs a job on the first node that takes it. One that has printed something is not run again. */
    public static JsonNode onAny(Target target, String job, PrintWriter out, PrintWriter err) {
        AtomicBoolean printed = new AtomicBoolean();
        Consumer<JsonNode> printer = line -> {
            printed.set(true);
            out.print(line.path("output").asText());
        };
        return firstThatAnswers(target, node -> node.run(job, new ProgressLines(err), printer), () -> !printed.get());
    }

    public static <T> T firstThatAnswers(Target target, Function<AdminPort, T> call, BooleanSupplier mayRepeat) {
        List<String> failures = new ArrayList<>();
        for (AdminPort node : target.adminPorts().stream().flatMap(List::stream).toList()) {
            try {
                return call.apply(node);
            } catch (Failure e) {
                failures.add(whyUnreachable(e));
                if (!mayRepeat.getAsBoolean()) {
                    break;
                }
            }
        }
        throw Failure.unreachable(String.join("; ", failures));
    }

    private static String whyUnreachable(Failure e) {
        if (e.exitCode() != Failure.UNREACHABLE) {
            throw e;
        }
        return String.valueOf(e.getMessage());
    }
}
