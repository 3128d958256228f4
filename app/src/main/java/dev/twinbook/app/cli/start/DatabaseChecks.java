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
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** Collects what is wrong with a deployment's databases: their own settings, and what they store. It changes nothing. */
final class DatabaseChecks {
    private final Deployment deployment;
    private final ServerFaults faults;
    private final Set<String> emptyCities = new HashSet<>();

    DatabaseChecks(Deployment deployment, ServerFaults faults) {
        this.faults = faults;
        this.deployment = deployment;
    }

    /** A node needs only its own city's database. If that is empty, it goes by the other cities that answer. */
    void checkForStart(String city) {
        PostgresSettings postgres = deployment.city(city).postgres().settings();
        visit(postgres, database -> {
                    if (deployment.city(city).kafka() != null
                            && postgres.directUrl() == null
                            && Database.isPooled(postgres)) {
                        faults.problems.add(postgres
                                + " is a pooler, such as PgBouncer, through which the replication slot cannot go;"
                                + " set postgres.direct_url to the server's own address");
                    }
                    faults.problems.addAll(requirements(city, database));
                    StoredConfig stored = StoredConfig.read(database);
                    faults.problems.addAll(stored.contradictions(deployment));
                    if (stored.sets().isEmpty()) {
                        emptyCities.add(city);
                    }
                })
                .ifPresent(faults.unreachable::add);
        if (isEmpty(city)) {
            for (PostgresSettings other : topology(city).others().values()) {
                visit(
                        other,
                        database -> faults.problems.addAll(
                                StoredConfig.read(database).contradictionsForEmptyCity(deployment)));
            }
        }
    }

    /** As {@link #checkForStart}, with the rights of its role, and the settings of every other database that the city's nodes use. */
    void checkAll(String city) {
        checkForStart(city);
        Topology topology = topology(city);
        new PostgresRights(deployment.city(city).postgres().settings(), faults).checkCity(deployment.city(city));
        if (topology.witness() != null) {
            new PostgresRights(topology.witness(), faults).checkWitness();
        }
        topology.others()
                .forEach((name, other) -> visit(other, database -> faults.problems.addAll(requirements(name, database)))
                        .ifPresent(faults.unreachable::add));
        if (topology.witness() != null) {
            visit(
                            topology.witness(),
                            database -> faults.problems.addAll(PostgresRequirements.durabilityProblems(database)))
                    .ifPresent(faults.unreachable::add);
        }
    }

    /** Whether a checked city's database holds no books yet. */
    boolean isEmpty(String city) {
        return emptyCities.contains(city);
    }

    private List<String> requirements(String city, Database database) {
        return PostgresRequirements.problems(database, deployment.city(city).kafka() != null);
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
