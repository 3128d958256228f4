package dev.twinbook.gateway.http;

import dev.twinbook.gateway.access.Allowlist;
import dev.twinbook.gateway.access.Identity;
import dev.twinbook.gateway.access.Scope;
import dev.twinbook.gateway.access.Tokens;
import dev.twinbook.gateway.http.HttpRoutes.Route;
import dev.twinbook.ledger.command.InvalidException;
import dev.twinbook.schemas.EnumNames;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One request, from its headers to its answer. All of it runs on one event loop. */
final class Exchange {
    // Closing at once could reset the connection before a client that is still sending has read its refusal.
    private static final Duration TIME_TO_FINISH_SENDING = Duration.ofSeconds(5);

    private final HttpServerRequest request;
    private final PortLoop portLoop;
    private final String[] segments;
    private final long startNanos = System.nanoTime();
    private @Nullable Body body;
    private boolean answered;

    Exchange(HttpServerRequest request, String[] segments, PortLoop portLoop) {
        this.request = request;
        this.portLoop = portLoop;
        this.segments = segments;
    }

    void begin(Route route) {
        try {
            checkAddress();
            if (route.scopes().isEmpty()) {
                receive(route, null);
            } else {
                authenticate(token -> receive(route, authorize(route, token)));
            }
        } catch (RuntimeException e) {
            refuseEarly(explain(e));
        }
    }

    /** Only a caller with a token learns which calls exist. */
    void refuse(Answer noRoute) {
        try {
            checkAddress();
            authenticate(token -> refuseEarly(noRoute));
        } catch (RuntimeException e) {
            refuseEarly(explain(e));
        }
    }

    private void checkAddress() {
        if (!comesFrom(portLoop.allowlist)) {
            throw new Problem(403, "your address is not on this port's allowlist");
        }
    }

    private boolean comesFrom(Allowlist allowlist) {
        return allowlist.admitsAnyone()
                || allowlist.admits(
                        request.remoteAddress().hostAddress(), request.headers().getAll("x-forwarded-for"));
    }

    private void authenticate(Consumer<Identity> next) {
        String header = request.getHeader(HttpHeaders.AUTHORIZATION);
        String secret =
                header == null ? null : portLoop.routes.dialect(segments).secret(header);
        if (secret == null) {
            throw new Problem(401, "send a token, as Authorization: Bearer TOKEN");
        }
        portLoop.tokens.withHash(Tokens.hash(secret)).ifPresentOrElse(next, () -> verify(secret, next));
    }

    /** The body waits, so that a stranger's takes no memory. */
    private void verify(String secret, Consumer<Identity> next) {
        request.pause();
        portLoop.tokens
                .verify(secret)
                .whenCompleteAsync(
                        (token, failure) -> {
                            try {
                                if (failure != null) {
                                    refuseEarly(explain(failure));
                                } else if (!request.response().closed()) {
                                    next.accept(token);
                                }
                            } catch (RuntimeException e) {
                                refuseEarly(explain(e));
                            }
                            request.resume();
                        },
                        portLoop);
    }

    private Identity authorize(Route route, Identity token) {
        boolean fenced = token.administers() && !comesFrom(portLoop.administrators);
        Identity identity = fenced ? token.withoutAdmin() : token;
        if (!route.checksNames() && !identity.prefixes().isEmpty()) {
            throw new Problem(403, "this call needs a token that is not limited to name prefixes");
        }
        List<Scope> scopes = route.scopes();
        for (Scope scope : scopes) {
            if (identity.has(scope)) {
                return identity;
            }
        }
        if (fenced && scopes.stream().anyMatch(token::has)) {
            throw new Problem(
                    403, "this call is administration, and your address is not on the allowlist access.admin");
        }
        String needed = scopes.stream().map(EnumNames::of).collect(Collectors.joining(" or the "));
        throw new Problem(403, "this call needs a token with the " + needed + " scope");
    }

    private void receive(Route route, @Nullable Identity identity) {
        Body arriving = new Body(request.getHeader(HttpHeaders.CONTENT_LENGTH), portLoop.metrics.bytesInFlight);
        body = arriving;
        // Strangers may call an open GET, and must not use up the allowance for bodies.
        if (!route.method().equals(HttpMethod.GET)) {
            request.handler(chunk -> add(arriving, chunk));
        }
        request.exceptionHandler(broken -> {
            answered = true;
            arriving.release();
        });
        request.endHandler(end -> {
            if (!answered) {
                call(route.endpoint(), new Call(request, route.pattern(), segments, identity, arriving, portLoop));
            }
        });
        if (expectsContinue()) {
            request.response().writeContinue();
        }
    }

    private boolean expectsContinue() {
        return request.headers().contains(HttpHeaders.EXPECT, HttpHeaders.CONTINUE, true);
    }

    private void add(Body arriving, Buffer chunk) {
        try {
            if (!answered) {
                arriving.add(chunk);
            }
        } catch (Problem problem) {
            refuseEarly(explain(problem));
        }
    }

    private void call(Endpoint endpoint, Call call) {
        try {
            endpoint.answer(call)
                    .whenCompleteAsync(
                            (answer, failure) -> send(failure == null ? answer : explain(failure)), portLoop);
            portLoop.lag.took(call.body().length);
        } catch (InvalidException | RuntimeException e) {
            send(explain(e));
        }
    }

    private Answer explain(Throwable failure) {
        return portLoop.routes.dialect(segments).explain(Problem.of(failure));
    }

    /** What is left of the body is thrown away as it comes. */
    private void refuseEarly(Answer refusal) {
        send(expectsContinue() ? refusal.with("connection", "close") : refusal);
        portLoop.after(TIME_TO_FINISH_SENDING, () -> {
            if (!request.isEnded()) {
                request.connection().close();
            }
        });
    }

    private void send(Answer answer) {
        answered = true;
        if (body != null) {
            body.release();
        }
        long nowNanos = System.nanoTime();
        portLoop.metrics.answered(answer.status(), nowNanos - startNanos);
        HttpServerResponse response = request.response();
        if (!response.closed()) {
            setHead(response, answer);
            if (!portLoop.drain.leavesOpen(nowNanos)) {
                response.putHeader(HttpHeaders.CONNECTION, HttpHeaders.CLOSE);
            }
            if (answer.stream() == null) {
                answer.sendBody(response);
            } else {
                Chunks.send(request, answer.stream(), portLoop.workers(), failure -> {
                    Answer refusal = explain(failure);
                    answer.headers().keySet().forEach(response.headers()::remove);
                    setHead(response, refusal);
                    refusal.sendBody(response);
                });
            }
        }
    }

    private static void setHead(HttpServerResponse response, Answer answer) {
        response.setStatusCode(answer.status()).putHeader(HttpHeaders.CONTENT_TYPE, answer.contentType());
        answer.headers().forEach(response::putHeader);
    }
}
