package dev.twinbook.sandbox;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import redis.clients.jedis.DefaultJedisClientConfig;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.exceptions.JedisException;

/** A Redis master, its replica and three Sentinels, all with one password. It saves nothing, so it restarts empty. */
public final class Redis implements Server {
    private static final String MASTER_NAME = "twinbook";

    private final ServerFolder folder;
    private final Installation installation;
    private final String password;
    private final List<Member> stores;
    private final List<Member> sentinels;

    private final List<Member> added = new CopyOnWriteArrayList<>();

    /** One process. */
    public record Member(String name, ManagedProcess process, int port) {
        public String address() {
            return Ports.LOOPBACK + ":" + port;
        }
    }

    public Redis(Path folder) {
        this(folder, Ports.ANY);
    }

    public Redis(Path folder, int defaultSentinelPort) {
        this(folder, defaultSentinelPort, Installation.LOCAL);
    }

    Redis(Path folder, int defaultSentinelPort, Installation installation) {
        this.installation = installation;
        this.folder = new ServerFolder(folder);
        this.password = this.folder.secret("password");
        this.stores = List.of(member("redis-1", Ports.ANY), member("redis-2", Ports.ANY));
        this.sentinels = IntStream.range(0, 3)
                .mapToObj(i -> member("sentinel-" + (i + 1), i == 0 ? defaultSentinelPort : Ports.ANY))
                .toList();
    }

    /** As {@code host:port}. */
    public List<String> sentinels() {
        return sentinels.stream().map(Member::address).toList();
    }

    public String masterName() {
        return MASTER_NAME;
    }

    public String password() {
        return password;
    }

    /** A plain connection to the current master, which the caller closes. */
    public Jedis connectToMaster() {
        return connect(master());
    }

    /** Starts a further replica, which is never promoted. Killing its process removes it. */
    public Member addReplica() {
        Member replica = member("redis-added-" + added.size(), Ports.ANY);
        added.add(replica);
        launch(
                replica,
                storeSettings(replica)
                        + "replica-priority 0\nreplicaof %s %s\n".formatted(Ports.LOOPBACK, master().port()));
        return replica;
    }

    /** Starts a further Sentinel, which {@link #sentinels} does not list. Killing its process removes it. */
    public Member addSentinel() {
        Member sentinel = member("sentinel-added-" + added.size(), Ports.ANY);
        added.add(sentinel);
        Member master = master();
        launch(sentinel, sentinelSettings(sentinel, master, stores.get(1 - stores.indexOf(master))));
        return sentinel;
    }

    /** Kills the master alone, so that the Sentinels promote the replica. {@link #start} brings it back. */
    public void killMaster() {
        master().process().kill();
    }

    @Override
    public synchronized void start() {
        Member master = master();
        Member replica = stores.get(1 - stores.indexOf(master));
        launch(master, storeSettings(master));
        launch(replica, storeSettings(replica) + "replicaof %s %s\n".formatted(Ports.LOOPBACK, master.port()));
        sentinels.forEach(sentinel -> launch(sentinel, sentinelSettings(sentinel, master, replica)));
        replica.process().awaitReady(() -> stores.stream().anyMatch(store -> reports(store, "master_link_status:up")));
    }

    @Override
    public void kill() {
        members().forEach(member -> member.process().kill());
    }

    @Override
    public void stop() {
        // Nothing is saved, so there is nothing to wait for.
        kill();
    }

    @Override
    public List<Long> pids() {
        return members().flatMap(member -> member.process().pids().stream()).toList();
    }

    private Stream<Member> members() {
        return Stream.of(stores, sentinels, added).flatMap(List::stream);
    }

    private Member member(String name, int defaultPort) {
        return new Member(name, installation.redis(folder, name), folder.port(name, defaultPort));
    }

    /** The server that the Sentinels name; without them, the one that acts as master; or else the first. */
    private Member master() {
        return sentinels.stream()
                .flatMap(sentinel -> ask(sentinel, jedis -> jedis.sentinelGetMasterAddrByName(MASTER_NAME)).stream())
                .flatMap(address -> stores.stream().filter(store -> store.port() == Integer.parseInt(address.get(1))))
                .findFirst()
                .or(() -> stores.stream()
                        .filter(store -> reports(store, "role:master"))
                        .findFirst())
                .orElse(stores.get(0));
    }

    private void launch(Member member, String settings) {
        if (member.process().isRunning()) {
            return;
        }
        folder.delete(member.name() + ".rdb");
        String common = """
                bind %s
                port %s
                dir "%s"
                requirepass %s
                """.formatted(Ports.LOOPBACK, member.port(), escaped(folder.path()), password);
        String program = installation.redisServer();
        String file = folder.write(member.name() + ".conf", common + settings).toString();
        member.process()
                .start(
                        member.name().startsWith("sentinel")
                                ? List.of(program, file, "--sentinel")
                                : List.of(program, file));
        member.process().awaitReady(() -> ask(member, Jedis::ping).isPresent());
    }

    private String storeSettings(Member store) {
        return """
                masterauth %s
                save ""
                dbfilename %s.rdb
                repl-diskless-sync-delay 0
                """.formatted(password, store.name());
    }

    /** Names the replica and the other Sentinels, which would otherwise take seconds to discover. */
    private String sentinelSettings(Member sentinel, Member master, Member replica) {
        StringBuilder settings = new StringBuilder(
                """
                sentinel myid %6$s
                sentinel monitor %1$s %2$s %3$s 2
                sentinel known-replica %1$s %2$s %4$s
                sentinel auth-pass %1$s %5$s
                sentinel down-after-milliseconds %1$s 2000
                sentinel failover-timeout %1$s 4000
                """.formatted(MASTER_NAME, Ports.LOOPBACK, master.port(), replica.port(), password, id(sentinel)));
        sentinels.stream()
                .filter(other -> !other.equals(sentinel))
                .forEach(other -> settings.append("sentinel known-sentinel %s %s %s %s\n"
                        .formatted(MASTER_NAME, Ports.LOOPBACK, other.port(), id(other))));
        return settings.toString();
    }

    private String id(Member sentinel) {
        return folder.secret(sentinel.name() + ".id");
    }

    private static String escaped(Path path) {
        return path.toString().replace("\\", "\\\\").replace("\"", "\\\"");
    }

    private boolean reports(Member store, String fact) {
        return ask(store, jedis -> jedis.info("replication").contains(fact)).orElse(false);
    }

    private <T> Optional<T> ask(Member member, Function<Jedis, T> question) {
        if (!member.process().isRunning()) {
            return Optional.empty();
        }
        try (Jedis jedis = connect(member)) {
            return Optional.ofNullable(question.apply(jedis));
        } catch (JedisException down) {
            return Optional.empty();
        }
    }

    /** A plain connection, which the caller closes. */
    public Jedis connect(Member member) {
        return new Jedis(
                new HostAndPort(Ports.LOOPBACK, member.port()),
                DefaultJedisClientConfig.builder().password(password).build());
    }
}
