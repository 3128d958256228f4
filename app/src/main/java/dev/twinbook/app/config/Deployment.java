package dev.twinbook.app.config;

import static java.util.Objects.requireNonNull;

import dev.twinbook.app.Failure;
import dev.twinbook.audit.backup.BooksProfile;
import dev.twinbook.ledger.command.Currencies;
import dev.twinbook.ledger.control.SetSpec;
import dev.twinbook.ledger.control.Units;
import dev.twinbook.ledger.rules.Caller;
import dev.twinbook.projections.redis.RedisSettings;
import dev.twinbook.replication.cities.Topology;
import dev.twinbook.runtime.database.PostgresSettings;
import java.time.ZoneId;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Everything in the configuration file, which all nodes of all cities share. Lists and maps keep the file's order.
 *
 * @param assets the scale of each currency that ISO 4217 lacks
 * @param nodeSecret by which nodes know each other
 * @param sets when the file lists none, each city is home to one of its own name, backed by the next if there is a witness
 */
public record Deployment(
        @Default("UTC") ZoneId zone,
        Map<String, Integer> assets,
        List<TokenConfig> tokens,
        List<ApprovalConfig> approvals,
        Map<String, ChannelConfig> channels,
        @Default("{}") KafkaIdentity kafkaIdentity,
        @Nullable OidcConfig oidc,
        @Nullable RegistryConfig registry,
        @Nullable Secret nodeSecret,
        @Nullable TlsConfig tls,
        @Default("{}") AccessConfig access,
        @Nullable PostgresConfig witness,
        @Default("{}") AuditConfig audit,
        @Default("{}") NotificationsConfig notifications,
        @Default("{}") RiskConfig risk,
        @Default("{}") ProtectionConfig protection,
        List<SetConfig> sets,
        Map<String, CityConfig> cities) {
    /** The name of a city, Set or node. It also names folders, topics and database objects. */
    public static final Pattern NAME = Pattern.compile("[A-Za-z0-9][A-Za-z0-9_-]{0,39}");

    private static final String WITNESS = "witness";
    private static final int LARGEST_SCALE = 18;
    private static final int MIN_NODE_SECRET = 16;

    public Deployment {
        BadKey.unless(!cities.isEmpty(), "cities", "must name at least one city");
        cities.keySet().forEach(city -> checkName("cities." + city, city));
        BadKey.unless(!tokens.isEmpty(), "tokens", "must list at least one token");
        checkDistinct("tokens", "name", tokens, TokenConfig::name);
        checkDistinct("tokens", "secret", tokens, TokenConfig::secret);
        BadKey.unless(tls == null || tls.key() != null, "tls", "must have a certificate and a key");
        assets.forEach(Deployment::checkAsset);
        for (int i = 0; i < approvals.size(); i++) {
            approvals.get(i).checkCurrencies("approvals[" + i + "]", new Currencies(assets));
        }
        channels.keySet().forEach(channel -> checkName("channels." + channel, channel));
        if (sets.isEmpty()) {
            sets = defaultSets(List.copyOf(cities.keySet()), witness != null);
        }
        checkDistinct("sets", "name", sets, SetConfig::name);
        for (int i = 0; i < sets.size(); i++) {
            SetConfig set = sets.get(i);
            String problem = "must be one of the cities " + cities.keySet();
            BadKey.unless(cities.containsKey(set.home()), "sets[" + i + "].home", problem);
            boolean oneCopy = set.backup() == null || (set.backup().equals(SetConfig.NO_BACKUP) && !set.async());
            BadKey.unless(
                    oneCopy || cities.containsKey(set.backup()),
                    "sets[" + i + "].backup",
                    problem + (set.async() ? "" : ", or none"));
        }
        checkNeedsOfKafka(cities, risk, kafkaIdentity);
        checkRoutes(cities, witness);
        checkNodeSecret(nodeSecret, tokens, cities);
        if (!access.withoutTls()) {
            RequiredTls.check(cities, witness, channels, registry, oidc);
        }
        if (oidc != null) {
            String rule = "must have no " + Caller.PERSON_MARK + ", which marks the people of oidc";
            for (int i = 0; i < tokens.size(); i++) {
                BadKey.unless(!tokens.get(i).name().contains(Caller.PERSON_MARK), "tokens[" + i + "].name", rule);
            }
            BadKey.unless(!kafkaIdentity.name().contains(Caller.PERSON_MARK), "kafka_identity.name", rule);
        }
    }

    private static void checkNeedsOfKafka(Map<String, CityConfig> cities, RiskConfig risk, KafkaIdentity intake) {
        cities.forEach((name, city) -> BadKey.unless(
                city.kafka() != null || risk.rules().isEmpty(),
                "risk.rules",
                "need Kafka; add cities." + name + ".kafka, or remove the rules"));
        BadKey.unless(
                intake.isDefault() || cities.values().stream().anyMatch(city -> city.kafka() != null),
                "kafka_identity",
                "is for the Kafka intake, but no city has kafka; add it to a city, or remove kafka_identity");
    }

    private static void checkNodeSecret(
            @Nullable Secret secret, List<TokenConfig> tokens, Map<String, CityConfig> cities) {
        if (secret == null) {
            boolean alone = cities.values().stream()
                            .mapToInt(city -> city.nodes().size())
                            .sum()
                    == 1;
            BadKey.unless(
                    alone, "node_secret", "is needed with more than one node; make one with: openssl rand -hex 20");
            return;
        }
        BadKey.unless(
                secret.value().length() >= MIN_NODE_SECRET,
                "node_secret",
                "must have at least " + MIN_NODE_SECRET + " characters");
        BadKey.unless(
                tokens.stream().noneMatch(token -> token.secret().equals(secret)),
                "node_secret",
                "must not be a token's secret");
    }

    private static List<SetConfig> defaultSets(List<String> cities, boolean witnessed) {
        return IntStream.range(0, cities.size())
                .mapToObj(i -> new SetConfig(
                        cities.get(i),
                        cities.get(i),
                        witnessed && cities.size() > 1 ? cities.get((i + 1) % cities.size()) : null,
                        false))
                .toList();
    }

    private static void checkRoutes(Map<String, CityConfig> cities, @Nullable PostgresConfig witness) {
        BadKey.unless(!cities.containsKey(WITNESS), "cities." + WITNESS, "must have another name");
        cities.forEach((name, city) -> city.routes().forEach((site, url) -> {
            String key = "cities." + name + ".routes." + site;
            CityConfig other = site.equals(name) ? null : cities.get(site);
            PostgresConfig far = site.equals(WITNESS) ? witness : other == null ? null : other.postgres();
            BadKey.unless(far != null, key, "must be named for another city, or for a configured witness");
            try {
                city.reach(site, requireNonNull(far));
            } catch (BadKey e) {
                throw new BadKey(key, "must look like postgresql://host:5432/database");
            }
        }));
    }

    /** The other cities' databases and the witness, as a node of a city reaches them. */
    public Topology topology(String name, String node) {
        CityConfig city = city(name);
        Map<String, PostgresSettings> others = new LinkedHashMap<>();
        cities.forEach((other, far) -> others.put(other, city.reach(other, far.postgres())));
        others.remove(name);
        return new Topology(name, node, others, witness == null ? null : city.reach(WITNESS, witness));
    }

    /** Sentinels on loopback may name servers elsewhere, so the rule for TLS also holds at each connection. */
    public @Nullable RedisSettings redis(String city) {
        RedisConfig configured = city(city).redis();
        if (configured == null) {
            return null;
        }
        RedisSettings redis = configured.settings();
        return redis.tls() != null || access.withoutTls() ? redis : redis.limitedTo(RequiredTls::isLoopback);
    }

    /** Of a node's HTTP port. */
    public String url(Address address) {
        return (tls == null ? "http://" : "https://") + address;
    }

    public List<SetSpec> setSpecs() {
        return sets.stream().map(set -> set.spec(cities.keySet())).toList();
    }

    public Units units() {
        return Units.declared(zone, assets);
    }

    public BooksProfile profile() {
        boolean anyRedis = cities.values().stream().anyMatch(city -> city.redis() != null);
        return new BooksProfile(List.copyOf(cities.keySet()), zone, assets, !anyRedis);
    }

    public CityConfig city(String name) {
        CityConfig city = cities.get(name);
        if (city == null) {
            throw Failure.usage("no city is named '" + name + "'; the cities are " + cities.keySet());
        }
        return city;
    }

    private static void checkAsset(String code, int scale) {
        String key = "assets." + code;
        BadKey.unless(code.matches("[A-Z][A-Z0-9_]{0,15}"), key, "must be named by 1 to 16 capitals, digits and _");
        BadKey.unless(!new Currencies(Map.of()).knows(code), key, "is an ISO 4217 currency, whose scale is fixed");
        BadKey.unless(scale >= 0 && scale <= LARGEST_SCALE, key, "must be a scale from 0 to " + LARGEST_SCALE);
    }

    static void checkName(String key, String name) {
        BadKey.unless(NAME.matcher(name).matches(), key, "must be a name of 1 to 40 ASCII letters, digits, - and _");
    }

    static <T> void checkDistinct(String list, String key, List<T> items, Function<T, ?> value) {
        Set<Object> seen = new HashSet<>();
        for (int i = 0; i < items.size(); i++) {
            BadKey.unless(seen.add(value.apply(items.get(i))), list + "[" + i + "]." + key, "repeats an earlier one");
        }
    }
}
