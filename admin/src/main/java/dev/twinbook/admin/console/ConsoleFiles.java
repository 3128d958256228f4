package dev.twinbook.admin.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.twinbook.gateway.http.Answer;
import dev.twinbook.gateway.http.Api;
import dev.twinbook.gateway.http.HttpRoutes;
import dev.twinbook.gateway.http.Problem;
import io.vertx.core.http.HttpMethod;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The web console's own files. They hold nothing of the books, so they need no token; the calls that they make do. */
public final class ConsoleFiles implements Api {
    /** Only this port's own files run, and no string ever becomes markup but the templates' own. */
    private static final Map<String, String> HEADERS = Map.of(
            "content-security-policy",
            "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self';"
                    + " base-uri 'none'; form-action 'none'; frame-ancestors 'none';"
                    + " require-trusted-types-for 'script'; trusted-types lit-html",
            "x-content-type-options",
            "nosniff",
            "referrer-policy",
            "no-referrer",
            "cache-control",
            "no-cache");

    private static final Map<String, String> TYPES =
            Map.of("html", "text/html", "js", "text/javascript", "css", "text/css", "svg", "image/svg+xml");
    private static final Pattern OWN_FILE = Pattern.compile("(pages/)?[a-z-]{1,40}\\.(js|css|svg)");

    private static final Pattern VERSIONED = Pattern.compile("([0-9a-f]{16})/(.+)");
    private static final String PAGE = "console/index.html";

    private final boolean hasRedis;

    /** Each start names the files anew, so a browser may keep them, and never mixes them with an earlier release's. */
    private final String version = HexFormat.of().toHexDigits(new SecureRandom().nextLong());

    private final Map<String, String> libraries = Map.of(
            "lib/lit-html.js", inWebJar("lit-html", "lit-html.js"),
            "lib/uplot.js", inWebJar("uplot", "dist/uPlot.esm.js"),
            "lib/uplot.css", inWebJar("uplot", "dist/uPlot.min.css"));
    private final Map<String, Answer> loaded = new ConcurrentHashMap<>();

    /** @param hasRedis whether this city has one */
    public ConsoleFiles(boolean hasRedis) {
        this.hasRedis = hasRedis;
    }

    @Override
    public void addTo(HttpRoutes routes) {
        routes.add(HttpMethod.GET, "/", null, call -> completedFuture(page()));
        routes.add(HttpMethod.GET, "/console/**", null, call -> completedFuture(file(call.rest())));
    }

    /** Behind a load balancer, the version may be another node's. Such a file is served, but not to be kept. */
    Answer file(String path) {
        Matcher versioned = VERSIONED.matcher(path);
        if (!versioned.matches()) {
            return answer(resourceOf(path));
        }
        Answer answer = answer(resourceOf(versioned.group(2)));
        return versioned.group(1).equals(version) ? answer.with("cache-control", "max-age=604800, immutable") : answer;
    }

    Answer page() {
        return answer(PAGE);
    }

    private Answer answer(String resource) {
        return loaded.computeIfAbsent(resource, this::load);
    }

    private String resourceOf(String path) {
        String resource = OWN_FILE.matcher(path).matches() ? "console/" + path : libraries.get(path);
        if (resource == null) {
            throw noSuchFile();
        }
        return resource;
    }

    private Answer load(String resource) {
        try (InputStream in = open(resource)) {
            String type = requireNonNull(TYPES.get(resource.substring(resource.lastIndexOf('.') + 1)));
            byte[] body = in.readAllBytes();
            return Answer.forMany(type + "; charset=utf-8", resource.equals(PAGE) ? filledIn(body) : body, HEADERS);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private byte[] filledIn(byte[] page) {
        return new String(page, UTF_8)
                .replace("{version}", version)
                .replace("{redis}", Boolean.toString(hasRedis))
                .getBytes(UTF_8);
    }

    private static String inWebJar(String webJar, String file) {
        try (InputStream in = open("META-INF/maven/org.webjars.npm/" + webJar + "/pom.properties")) {
            Properties pom = new Properties();
            pom.load(in);
            return "META-INF/resources/webjars/%s/%s/%s".formatted(webJar, pom.getProperty("version"), file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static InputStream open(String resource) {
        InputStream in = ConsoleFiles.class.getResourceAsStream("/" + resource);
        if (in == null) {
            throw noSuchFile();
        }
        return in;
    }

    private static Problem noSuchFile() {
        return new Problem(404, "the console has no such file");
    }
}
