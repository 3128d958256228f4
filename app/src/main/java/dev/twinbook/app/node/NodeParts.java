package dev.twinbook.app.node;

import dev.twinbook.gateway.http.Api;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What the features of a node have added: things to close, HTTP calls, and sections of the status. */
final class NodeParts implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(NodeParts.class);

    final List<Api> paymentApis = new ArrayList<>();
    final List<Api> adminApis = new ArrayList<>();

    /** They run before anything is closed, and let the requests in that are on their way. */
    final List<Runnable> drains = new ArrayList<>();

    private final Deque<AutoCloseable> running = new ArrayDeque<>();
    private final Map<String, Supplier<?>> sections = new LinkedHashMap<>();
    private volatile boolean closing;

    /** Parts are closed in the reverse of this order. */
    <T extends AutoCloseable> T own(T part) {
        running.push(part);
        return part;
    }

    void onBothPorts(Api api) {
        paymentApis.add(api);
        adminApis.add(api);
    }

    void report(String section, Supplier<?> status) {
        sections.put(section, status);
    }

    Map<String, Object> status() {
        Map<String, Object> status = new LinkedHashMap<>();
        sections.forEach((name, section) -> status.put(name, section.get()));
        return status;
    }

    boolean isClosing() {
        return closing;
    }

    @Override
    public void close() {
        drains.forEach(drain -> running.push(drain::run));
        drains.clear();
        closing = true;
        while (!running.isEmpty()) {
            AutoCloseable part = running.pop();
            try {
                part.close();
            } catch (Exception e) {
                LOG.warn("{} did not stop cleanly", part.getClass().getSimpleName(), e);
            }
        }
    }
}
