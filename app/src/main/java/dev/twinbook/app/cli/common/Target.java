package dev.twinbook.app.cli.common;

import dev.twinbook.app.Failure;
import dev.twinbook.app.client.AdminPort;
import dev.twinbook.app.client.HttpCalls;
import dev.twinbook.app.config.CityConfig;
import dev.twinbook.app.config.ConfigFile;
import dev.twinbook.app.config.Deployment;
import dev.twinbook.app.config.TlsConfig;
import dev.twinbook.app.local.Sandbox;
import dev.twinbook.app.local.SandboxFile;
import java.net.URI;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import javax.net.ssl.HttpsURLConnection;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options by which every command finds the ledger that it works on. */
public final class Target {
    public static final String DEFAULT_FOLDER = ".twinbook";

    private static final String TOKEN_VARIABLE = "TWINBOOK_TOKEN";

    @Option(names = "--dir", paramLabel = "DIR", description = "A sandbox's folder (default: .twinbook).")
    private @Nullable Path dir;

    @Option(names = "--url", paramLabel = "URL", description = "A node's address, with the token in TWINBOOK_TOKEN.")
    private @Nullable URI url;

    @Option(names = "--config", paramLabel = "FILE", description = "A deployment's configuration.")
    private @Nullable Path config;

    @Option(names = "--city", paramLabel = "CITY", description = "The city to ask, with --dir or --config.")
    private @Nullable String city;

    @Option(
            names = "--ca",
            paramLabel = "FILE",
            defaultValue = "${env:TWINBOOK_CA}",
            description = "The authorities to trust for https, in PEM (default: TWINBOOK_CA).")
    private @Nullable Path ca;

    /** The nodes, over HTTP. */
    public HttpCalls api() {
        chooseOneWay();
        String given = System.getenv().getOrDefault(TOKEN_VARIABLE, "").strip();
        if (url != null) {
            if (!url.toString().matches("https?://[^/@?#]+(/[^?#]*)?") || url.getPort() > 65_535) {
                throw Failure.usage("--url must look like http://host:7400");
            }
            if (given.isEmpty()) {
                throw Failure.usage("--url needs a token in the environment variable " + TOKEN_VARIABLE);
            }
            trust(ca);
            return new HttpCalls(List.of(url.toString()), given);
        }
        if (config == null) {
            SandboxFile sandbox = SandboxFile.read(folder());
            return new HttpCalls(sandbox.http(city), sandbox.token());
        }
        Deployment deployment = deployment();
        trust(ca != null || deployment.tls() == null ? ca : deployment.tls().ca());
        List<String> nodes = cities(deployment)
                .flatMap(each -> each.nodes().stream())
                .map(node -> deployment.url(node.http()))
                .toList();
        return new HttpCalls(nodes, given.isEmpty() ? widestToken(deployment) : given);
    }

    /** The admin port of each node, city by city. */
    public List<List<AdminPort>> adminPorts() {
        String token = api().token();
        if (url != null) {
            return List.of(List.of(new AdminPort(url.toString(), token)));
        }
        Deployment deployment = deployment();
        return cities(deployment)
                .map(each -> each.nodes().stream()
                        .map(node -> new AdminPort(deployment.url(node.admin()), token))
                        .toList())
                .toList();
    }

    /** For a command that reads the servers themselves, which a node's URL does not lead to. */
    public Deployment deployment() {
        chooseOneWay();
        if (url != null) {
            throw Failure.usage("this command reads the servers themselves, so it needs --config or --dir, not --url");
        }
        if (config != null) {
            return ConfigFile.read(config);
        }
        SandboxFile.read(folder());
        return ConfigFile.read(Sandbox.configIn(folder()));
    }

    /** The city asked for, or else all. */
    public List<String> cityNames() {
        return city == null ? List.copyOf(deployment().cities().keySet()) : List.of(city);
    }

    public boolean isGiven() {
        return dir != null || url != null || config != null;
    }

    public boolean isUrl() {
        chooseOneWay();
        return url != null;
    }

    /** For the whole process, which runs one command. */
    private static void trust(@Nullable Path authorities) {
        if (authorities != null && !authorities.toString().isEmpty()) {
            HttpsURLConnection.setDefaultSSLSocketFactory(new TlsConfig(null, null, authorities).sockets());
        }
    }

    private Stream<CityConfig> cities(Deployment deployment) {
        return city == null ? deployment.cities().values().stream() : Stream.of(deployment.city(city));
    }

    private Path folder() {
        return dir == null ? Path.of(DEFAULT_FOLDER) : dir;
    }

    /** The environment counts only when no option says where to go. */
    private void chooseOneWay() {
        if (dir == null && url == null && config == null) {
            takeFromEnvironment();
        }
        if (Stream.of(dir, url, config).filter(Objects::nonNull).count() > 1) {
            throw Failure.usage("give only one of --dir, --url and --config");
        }
    }

    private void takeFromEnvironment() {
        String address = System.getenv().getOrDefault("TWINBOOK_URL", "").strip();
        String file = System.getenv().getOrDefault("TWINBOOK_CONFIG", "");
        if (!address.isEmpty() && !file.isEmpty()) {
            throw Failure.usage("both TWINBOOK_URL and TWINBOOK_CONFIG are set; unset one, or give --url or --config");
        }
        try {
            url = address.isEmpty() ? null : URI.create(address);
        } catch (IllegalArgumentException e) {
            throw Failure.usage("TWINBOOK_URL must look like http://host:7400");
        }
        config = file.isEmpty() ? null : Path.of(file);
    }

    private static String widestToken(Deployment deployment) {
        return Collections.max(
                        deployment.tokens(),
                        Comparator.comparingInt(token -> token.prefixes().isEmpty()
                                ? token.scopes().stream()
                                        .mapToInt(scope -> 1 << scope.ordinal())
                                        .sum()
                                : 0))
                .secret()
                .value();
    }
}
