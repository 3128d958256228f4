package dev.twinbook.gateway.http;

import dev.twinbook.gateway.access.Scope;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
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

        boolean takes(HttpMethod asked) {
            return method.equals(asked) || (method.equals(HttpMethod.GET) && asked.equals(HttpMethod.HEAD));
        }

        boolean matches(String[] segments) {
            boolean takesRest = pattern.get(pattern.size() - 1).equals("**");
            int named = takesRest ? pattern.size() - 1 : pattern.size();
            if (takesRest ? segments.length < named : segments.length != named) {
                return false;
            }
            for (int i = named - 1; i >= 0; i--) {
                if (!pattern.get(i).equals(segments[i]) && !pattern.get(i).startsWith("{")) {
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

    private static String[] segments(String path) {
        return path.split("/", -1);
    }

    ApiDialect dialect(String[] segments) {
        return segments.length < 2 ? DEFAULTS : dialects.getOrDefault(segments[1], DEFAULTS);
    }

    /** Vert.x Web's router took a tenth of the event loops' time, and changes paths unless each is a regular expression. */
    void dispatch(HttpServerRequest request, PortLoop loop) {
        String[] segments = segments(Objects.requireNonNullElse(request.path(), ""));
        Exchange exchange = new Exchange(request, segments, loop);
        for (Route route : routes) {
            if (route.takes(request.method()) && route.matches(segments)) {
                exchange.begin(route);
                return;
            }
        }
        exchange.refuse(missing(segments));
    }

    private Answer missing(String[] segments) {
        String methods = routes.stream()
                .filter(route -> route.matches(segments))
                .map(route -> route.method().name())
                .distinct()
                .collect(Collectors.joining(", "));
        return methods.isEmpty()
                ? dialect(segments).explain(new Problem(404, "this port has no such call"))
                : dialect(segments)
                        .explain(new Problem(405, "this path takes " + methods))
                        .with("allow", methods);
    }
}
