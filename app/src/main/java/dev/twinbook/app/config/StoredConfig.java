package dev.twinbook.app.config;

import dev.twinbook.ledger.control.ControlView;
import dev.twinbook.ledger.control.SetDirectory;
import dev.twinbook.ledger.control.SetSpec;
import dev.twinbook.ledger.control.Units;
import dev.twinbook.ledger.log.PostgresLog;
import dev.twinbook.runtime.database.Database;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What a city's copy of the books holds that a configuration must agree with.
 *
 * @param sets in the order of their creation
 * @param usedCurrencies those of the accounts, which are read only while no units are stored
 */
public record StoredConfig(List<SetSpec> sets, @Nullable Units units, List<String> usedCurrencies) {
    public static final StoredConfig EMPTY = new StoredConfig(List.of(), null, List.of());

    /** For {@link #read}, which scans every account of books that have no units yet. */
    public static final Duration READ_TIMEOUT = Duration.ofMinutes(10);

    public static StoredConfig in(ControlView view) {
        return new StoredConfig(
                SetDirectory.listedIn(view.setting(SetDirectory.KEY)),
                Units.in(view).orElse(null),
                List.of());
    }

    /** It changes nothing, and needs no writer. */
    public static StoredConfig read(Database database) {
        if (!hasTable(database, "ledger.heads")) {
            return EMPTY;
        }
        ControlView view = new ControlView(new PostgresLog(database));
        view.refresh();
        StoredConfig stored = in(view);
        if (stored.units != null || !hasTable(database, "books.accounts")) {
            return stored;
        }
        return new StoredConfig(
                stored.sets,
                null,
                database.query("select distinct currency from books.accounts", row -> row.getString(1)));
    }

    private static boolean hasTable(Database database, String table) {
        return database.queryOne("select where to_regclass(?) is not null", row -> true, table)
                .isPresent();
    }

    /** The Sets as they will be once a node has stored the configured Sets. */
    public List<SetSpec> setsWith(List<SetSpec> configured) {
        Map<String, SetSpec> all = new LinkedHashMap<>();
        sets.forEach(set -> all.put(set.name(), set));
        configured.forEach(set -> all.merge(set.name(), set, SetSpec::backedAs));
        return List.copyOf(all.values());
    }

    /** Why a node must not serve these books with this configuration. Each sentence says what to set. */
    public List<String> contradictions(Deployment deployment) {
        Units declared = deployment.units();
        List<String> found = new ArrayList<>(units == null ? List.of() : units.contradictedBy(declared));
        usedCurrencies.stream()
                .filter(code -> !declared.scales().containsKey(code))
                .forEach(code -> found.add("the books have accounts in " + code
                        + ", but the configuration lacks it; declare it under assets, with the decimals that it had"));
        if (deployment.cities().size() > 1) {
            found.addAll(unwantedSingleCopies(deployment));
        }
        return found;
    }

    private List<String> unwantedSingleCopies(Deployment deployment) {
        Map<String, SetConfig> configured =
                deployment.sets().stream().collect(Collectors.toMap(SetConfig::name, set -> set));
        Set<String> cities = deployment.cities().keySet();
        List<String> found = new ArrayList<>();
        for (SetSpec set : setsWith(deployment.setSpecs())) {
            SetConfig wanted = configured.get(set.name());
            if (set.backup() == null && (wanted == null || !SetConfig.NO_BACKUP.equals(wanted.backup()))) {
                found.add(("the Set %1$s has no backup city, so its payments would be acknowledged with one copy;"
                                + " under sets, give {name: %1$s, home: %2$s, backup: CITY}, or backup: none if one copy is meant")
                        .formatted(set.name(), set.home()));
            } else if (set.async()
                    && wanted != null
                    && !wanted.async()
                    && wanted.spec(cities).backup() != null) {
                found.add(
                        "the Set " + set.name() + " is stored as async, so its payments are acknowledged with one copy;"
                                + " say so with async: true, or add a new sync Set");
            }
        }
        return found;
    }

    /** A city with an empty database looks for the control Set where the configuration's first Set is at home. */
    public List<String> contradictionsForEmptyCity(Deployment deployment) {
        List<String> found = contradictions(deployment);
        if (!sets.isEmpty()
                && !sets.get(0).home().equals(deployment.sets().get(0).home())) {
            found.add("the books' first Set is %s, at home in %s; list it first under sets"
                    .formatted(sets.get(0).name(), sets.get(0).home()));
        }
        return found;
    }
}
