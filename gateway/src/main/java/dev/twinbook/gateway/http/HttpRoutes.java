package dev.twinbook.gateway.http;

import dev.twinbook.gateway.access.Scope;
import io.vertx.core.http.HttpMethod;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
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

        boolean matches(String[] segments) {
            if (segments.length != pattern.size()
                    && !pattern.get(pattern.size() - 1).equals("**")) {
                return false;
            }
            for (int i = 0; i < pattern.size(); i++) {
                String part = pattern.get(i);
                if (part.equals("**")) {
                    return true;
                }
                if (i == segments.length || !(part.startsWith("{") || part.equals(segments[i]))) {
                    return false;
                }
            }
            return true;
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

    /** The first route that matches is taken. With a null scope, anyone may call it. */
    public void add(HttpMethod method, String pattern, @Nullable Scope scope, Endpoint endpoint) {
        routes.add(new Route(
                method, List.of(segments(pattern)), scope == null ? List.of() : List.of(scope), checksNames, endpoint));
    }

    /** For what those who only write need as much as those who read. */
    public void addForAnyToken(HttpMethod method, String pattern, Endpoint endpoint) {
        routes.add(new Route(method, List.of(segments(pattern)), List.of(Scope.values()), checksNames, endpoint));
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

    @Nullable
    Route find(HttpMethod method, String[] segments) {
        HttpMethod wanted = method.equals(HttpMethod.HEAD) ? HttpMethod.GET : method;
        for (Route route : routes) {
            if (route.method().equals(wanted) && route.matches(segments)) {
                return route;
            }
        }
        return null;
    }

    /** The answer where {@link #find} has no route. */
    Answer missing(String[] segments) {
        String methods = routes.stream()
                .filter(route -> route.matches(segments))
                .map(route -> route.method().name())
                .distinct()
                .collect(Collectors.joining(", "));
        ApiDialect dialect = dialect(segments);
        return methods.isEmpty()
                ? dialect.explain(new Problem(404, "this port has no such call"))
                : dialect.explain(new Problem(405, "this path takes " + methods))
                        .with("allow", methods);
    }
}
