package dev.twinbook.app.config;

import dev.twinbook.runtime.database.PostgresSettings;
import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.postgresql.Driver;
import org.postgresql.PGProperty;
import org.postgresql.jdbc.SslMode;
import org.postgresql.util.PSQLException;

/** Refuses a configuration that would send passwords or payments to another machine in the clear. */
public final class RequiredTls {
    private static final String ADD_TLS = "give it tls, such as tls: {}";
    private static final String USE_HTTPS = "use https://";

    private RequiredTls() {}

    static void check(
            Map<String, CityConfig> cities,
            @Nullable PostgresConfig witness,
            Map<String, ChannelConfig> channels,
            @Nullable RegistryConfig registry,
            @Nullable OidcConfig oidc) {
        if (witness != null) {
            checkPostgres("witness", witness.settings(), ADD_TLS);
        }
        cities.forEach((name, city) -> checkServers("cities." + name, city));
        cities.forEach((name, city) -> city.routes().keySet().forEach(site -> {
            CityConfig other = cities.get(site);
            PostgresConfig far = other == null ? witness : other.postgres();
            if (far != null) {
                checkPostgres("cities." + name + ".routes." + site, city.reach(site, far), "give that database tls");
            }
        }));
        channels.forEach(
                (name, channel) -> channel.lines().forEach(line -> checkUrl("channels." + name + ".lines", line)));
        if (oidc != null) {
            checkUrl("oidc.issuer", oidc.issuer());
        }
        if (registry != null && registry.password() != null) {
            checkUrl("registry.url", registry.url());
        }
    }

    /**
     * A broker on loopback may name brokers elsewhere, and clients log in to those too.
     *
     * @param advertised asks the cluster for its brokers' hosts
     */
    public static Optional<String> brokerProblem(
            Deployment deployment, String city, Supplier<List<String>> advertised) {
        KafkaConfig kafka = deployment.city(city).kafka();
        if (kafka == null || deployment.access().withoutTls() || kafka.usesTls()) {
            return Optional.empty();
        }
        return advertised.get().stream()
                .filter(host -> !isLoopback(host))
                .findFirst()
                .map(host -> "cities." + city + ".kafka advertises the broker " + host + ", which " + refusal(ADD_TLS));
    }

    /** Goes by the text alone: what a name resolves to differs between machines, and can change. */
    static boolean isLoopback(@Nullable String host) {
        InetAddress address = host == null ? null : NetUtil.createInetAddressFromIpAddressString(host);
        return address == null ? "localhost".equalsIgnoreCase(host) : address.isLoopbackAddress();
    }

    private static void checkServers(String key, CityConfig city) {
        checkPostgres(key + ".postgres", city.postgres().settings(), ADD_TLS);
        checkPostgres(key + ".postgres.direct_url", city.postgres().settings().direct(), ADD_TLS);
        require(
                city.kafka() == null
                        || city.kafka().usesTls()
                        || areLoopback(city.kafka().brokers()),
                key + ".kafka",
                ADD_TLS);
        require(
                city.redis() == null
                        || city.redis().usesTls()
                        || areLoopback(city.redis().addresses()),
                key + ".redis",
                city.redis() == null || city.redis().url() == null ? ADD_TLS : "use rediss://");
    }

    private static boolean areLoopback(List<Address> addresses) {
        return addresses.stream().map(Address::host).allMatch(RequiredTls::isLoopback);
    }

    /** The driver reads the URL, whose options may ask for TLS or name other hosts. */
    private static void checkPostgres(String key, PostgresSettings postgres, String advice) {
        Properties options = Driver.parseURL(postgres.jdbcUrl(), postgres.credentials());
        if (options == null) {
            throw new BadKey(key, "must have a URL like postgresql://host:5432/database");
        }
        String hosts = String.valueOf(PGProperty.PG_HOST.getOrDefault(options));
        try {
            require(
                    SslMode.of(options).requireEncryption()
                            || List.of(hosts.split(",", -1)).stream().allMatch(RequiredTls::isLoopback),
                    key,
                    advice);
        } catch (PSQLException e) {
            throw new BadKey(key, "has an unknown sslmode");
        }
    }

    private static void checkUrl(String key, URI url) {
        require("https".equals(url.getScheme()) || isLoopback(url.getHost()), key, USE_HTTPS);
    }

    private static void require(boolean safe, String key, String advice) {
        BadKey.unless(safe, key, refusal(advice));
    }

    private static String refusal(String advice) {
        return "is beyond loopback without TLS; " + advice
                + ", or set access.without_tls: true if the network protects the traffic";
    }
}
