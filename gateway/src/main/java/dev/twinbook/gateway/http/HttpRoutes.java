package dev.twinbook.gateway.http;

import dev.twinbook.gateway.access.Scope;
import io.vertx.core.Handler;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A port's table of calls. Paths are matched as they were sent, since normalising would change ids such as {@code ..}
 * or {@code a//b}. A segment in braces matches any one segment, and {@code **} at the end matches all the rest.
 */
public final class HttpRoutes {
    /** @param scopes a token needs one of them; empty where no token is needed */
    record Route(HttpMethod method, List<String> pattern, List<Scope> scopes, boolean checksNames, Endpoint endpoint) {
        String name() {
            return method.name() + " " + String.join("/", pattern);
        }

        /** The router's own patterns would decode ids, and its plain paths would ignore a last slash. */
        io.vertx.ext.web.Route addPathTo(Router router, Handler<RoutingContext> handler) {
            String path = String.join("/", pattern);
            if (!path.contains("{") && !path.endsWith("**")) {
                return router.route(path).useNormalizedPath(false).handler(context -> {
                    if (path.equals(context.request().path())) {
                        handler.handle(context);
                    } else {
                        context.next();
                    }
                });
            }
            String regex = pattern.stream()
                    .skip(1)
                    .map(part -> part.equals("**")
                            ? "(?s:/.*)?"
                            : part.startsWith("{") ? "/[^/]*" : Pattern.quote("/" + part))
                    .collect(Collectors.joining());
            return router.routeWithRegex(regex).useNormalizedPath(false).handler(handler);
        }
    }

    /**
     * Who may make a call.
     *
     * @param prefixes whether a token that is limited to name prefixes may
     */
    public record Right(String call, List<Scope> scopes, boolean prefixes) {}

    private static final ApiDialect DEFAULTS = new ApiDialect();

    private final List<Route> routes;
    private final Map<String, ApiDialect> dialects;
    private final boolean checksNames;

    HttpRoutes(List<Api> apis) {
        this(new ArrayList<>(), new HashMap<>(), false);
        apis.forEach(api -> api.addTo(this));
    }

    private HttpRoutes(List<Route> routes, Map<String, ApiDialect> dialects, boolean checksNames) {
        this.routes = routes;
        this.dialects = dialects;
        this.checksNames = checksNames;
    }

    /**
     * The same table, for endpoints that hold a token to its name prefixes themselves, or that show no name. All others
     * refuse a token that has prefixes.
     */
    public HttpRoutes byName() {
        return new HttpRoutes(routes, dialects, true);
    }

    public List<Right> rights() {
        return routes.stream()
                .map(route -> new Right(route.name(), route.scopes(), route.checksNames()))
                .toList();
    }

    public void get(String pattern, Scope scope, Endpoint endpoint) {
        add(HttpMethod.GET, pattern, scope, endpoint);
    }

    public void post(String pattern, Scope scope, Endpoint endpoint) {
        add(HttpMethod.POST, pattern, scope, endpoint);
    }

    /** A token needs one of the scopes. */
    public void get(String pattern, List<Scope> scopes, Endpoint endpoint) {
        addFor(scopes, HttpMethod.GET, pattern, endpoint);
    }

    /** A token needs one of the scopes. */
    public void post(String pattern, List<Scope> scopes, Endpoint endpoint) {
        addFor(scopes, HttpMethod.POST, pattern, endpoint);
    }

    private void addFor(List<Scope> scopes, HttpMethod method, String pattern, Endpoint endpoint) {
        routes.add(new Route(method, List.of(segments(pattern)), scopes, checksNames, endpoint));
    }

    /** The first route that matches is taken. With a null scope, anyone may call it. */
    public void add(HttpMethod method, String pattern, @Nullable Scope scope, Endpoint endpoint) {
        addFor(scope == null ? List.of() : List.of(scope), method, pattern, endpoint);
    }

    /** For what those who only write need as much as those who read. */
    public void addForAnyToken(HttpMethod method, String pattern, Endpoint endpoint) {
        addFor(List.of(Scope.values()), method, pattern, endpoint);
    }

    /** Puts something in front of each call that has been added and needs a token. It is named like {@code GET /v1/status}. */
    public void wrap(BiFunction<String, Endpoint, Endpoint> wrapper) {
        routes.replaceAll(route -> route.scopes().isEmpty()
                ? route
                : new Route(
                        route.method(),
                        route.pattern(),
                        route.scopes(),
                        route.checksNames(),
                        wrapper.apply(route.name(), route.endpoint())));
    }

    /** Sets the dialect of every path with this first segment. */
    public void speak(String firstSegment, ApiDialect dialect) {
        dialects.put(firstSegment, dialect);
    }

    static String[] segments(String path) {
        return path.split("/", -1);
    }

    ApiDialect dialect(String[] segments) {
        return segments.length < 2 ? DEFAULTS : dialects.getOrDefault(segments[1], DEFAULTS);
    }

    Handler<HttpServerRequest> router(Vertx vertx, PortLoop loop) {
        Router router = Router.router(vertx);
        for (Route route : routes) {
            route.addPathTo(router, context -> new Exchange(context.request(), loop).begin(route))
                    .method(route.method())
                    .method(route.method().equals(HttpMethod.GET) ? HttpMethod.HEAD : route.method());
        }
        // A request that no route took collects the methods that its path does take, for the 405.
        for (Route route : routes) {
            route.addPathTo(router, context -> {
                allowed(context).add(route.method().name());
                context.next();
            });
        }
        Handler<RoutingContext> refuse = context -> new Exchange(context.request(), loop).refuse(missing(context));
        router.route().handler(refuse);
        router.errorHandler(400, refuse).errorHandler(404, refuse);
        return request -> {
            // No call reads the header, but the router refuses a request without a valid one, as health checks send.
            request.headers().set(HttpHeaders.HOST, "twinbook");
            router.handle(request);
        };
    }

    private static Set<String> allowed(RoutingContext context) {
        context.data().putIfAbsent("allow", new LinkedHashSet<String>());
        return context.get("allow");
    }

    private Answer missing(RoutingContext context) {
        String methods = String.join(", ", allowed(context));
        ApiDialect dialect =
                dialect(segments(Objects.requireNonNullElse(context.request().path(), "")));
        if (context.statusCode() == 400) {
            return dialect.explain(new Problem(400, "the request needs a valid path"));
        }
        return methods.isEmpty()
                ? dialect.explain(new Problem(404, "this port has no such call"))
                : dialect.explain(new Problem(405, "this path takes " + methods))
                        .with("allow", methods);
    }
}
