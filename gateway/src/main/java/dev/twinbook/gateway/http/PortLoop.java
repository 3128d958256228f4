package dev.twinbook.gateway.http;

import dev.twinbook.gateway.access.Allowlist;
import dev.twinbook.gateway.access.Tokens;
import io.vertx.core.Context;
import java.time.Duration;
import java.util.concurrent.Executor;

/** One event loop of a port, with what its requests share. As an executor it runs tasks on that loop. */
final class PortLoop implements Executor {
    final HttpRoutes routes;
    final Tokens tokens;
    final Allowlist allowlist;
    final Allowlist administrators;
    final PortMetrics metrics;
    final ConnectionDrain drain;
    final EventLoopLag lag;

    private final Context context;
    private final Executor workers;
    private final Thread thread = Thread.currentThread();

    /** To be made on the loop's thread. */
    PortLoop(
            Context context,
            HttpRoutes routes,
            PortSettings settings,
            Executor workers,
            PortMetrics metrics,
            ConnectionDrain drain) {
        this.drain = drain;
        this.context = context;
        this.routes = routes;
        this.tokens = settings.tokens();
        this.allowlist = settings.allowlist();
        this.administrators = settings.administrators();
        this.workers = workers;
        this.metrics = metrics;
        this.lag = new EventLoopLag(task -> context.runOnContext(nothing -> task.run()));
    }

    /** Netty wakes a loop once for all the tasks that it is handed together, such as the replies of a commit. */
    @Override
    public void execute(Runnable task) {
        if (Thread.currentThread().equals(thread)) {
            task.run();
        } else {
            context.runOnContext(nothing -> task.run());
        }
    }

    void after(Duration delay, Runnable task) {
        context.owner().setTimer(delay.toMillis(), timer -> task.run());
    }

    Executor workers() {
        return workers;
    }
}
