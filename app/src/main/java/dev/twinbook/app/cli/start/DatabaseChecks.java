package dev.twinbook.app.cli.start;

import dev.twinbook.app.config.CityConfig;
import dev.twinbook.app.config.Deployment;
import dev.twinbook.app.config.StoredConfig;
import dev.twinbook.ledger.log.PostgresRequirements;
import dev.twinbook.replication.cities.Topology;
import dev.twinbook.runtime.UnavailableException;
import dev.twinbook.runtime.database.Database;
import dev.twinbook.runtime.database.PostgresSettings;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** Collects what is wrong with a deployment's databases: their own settings, and what they store. It only reads. */
final class DatabaseChecks {
    private final Deployment deployment;
    private final Set<String> problems = new LinkedHashSet<>();
    private final Set<String> unreachable = new LinkedHashSet<>();
    private final Set<String> emptyCities = new HashSet<>();

    DatabaseChecks(Deployment deployment) {
        this.deployment = deployment;
    }

    /** A node needs only its own city's database. If that is empty, it goes by the other cities that answer. */
    void checkForStart(String city) {
        visit(deployment.city(city).postgres().settings(), database -> {
                    problems.addAll(PostgresRequirements.problems(database));
                    StoredConfig stored = StoredConfig.read(database);
                    problems.addAll(stored.contradictions(deployment));
                    if (stored.sets().isEmpty()) {
                        emptyCities.add(city);
                    }
                })
                .ifPresent(unreachable::add);
        if (isEmpty(city)) {
            for (PostgresSettings other : topology(city).others().values()) {
                visit(
                        other,
                        database ->
                                problems.addAll(StoredConfig.read(database).contradictionsForEmptyCity(deployment)));
            }
        }
    }

    /** As {@link #checkForStart}, and the settings of every other database that the city's nodes use. */
    void checkAll(String city) {
        checkForStart(city);
        Topology topology = topology(city);
        for (PostgresSettings other : topology.others().values()) {
            visit(other, database -> problems.addAll(PostgresRequirements.problems(database)))
                    .ifPresent(unreachable::add);
        }
        if (topology.witness() != null) {
            visit(topology.witness(), database -> problems.addAll(PostgresRequirements.durabilityProblems(database)))
                    .ifPresent(unreachable::add);
        }
    }

    Set<String> problems() {
        return problems;
    }

    Set<String> unreachable() {
        return unreachable;
    }

    /** Whether a checked city's database holds no books yet. */
    boolean isEmpty(String city) {
        return emptyCities.contains(city);
    }

    private Topology topology(String name) {
        CityConfig city = deployment.city(name);
        return deployment.topology(name, city.nodes().get(0).name());
    }

    /** @return why the database could not be checked */
    private static Optional<String> visit(PostgresSettings postgres, Consumer<Database> check) {
        try (Database database = Database.connect(postgres, "start", StoredConfig.READ_TIMEOUT)) {
            check.accept(database);
            return Optional.empty();
        } catch (UnavailableException e) {
            return Optional.of(String.valueOf(e.getMessage()));
        }
    }
}
