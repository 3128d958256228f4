package dev.twinbook.ledger.control;

import dev.twinbook.ledger.command.Currencies;
import dev.twinbook.ledger.rules.Caller;
import dev.twinbook.ledger.rules.PutSetting;
import dev.twinbook.schemas.event.Setting;
import dev.twinbook.schemas.json.Json;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What gives the stored numbers their meaning. Once the control Set has it, it only gains assets and currencies.
 *
 * @param zone whose days the daily limits count
 * @param assets the decimals of each of the deployment's own assets
 * @param currencies the decimals of ISO 4217's currencies, which another version of Java may give differently
 */
public record Units(ZoneId zone, SortedMap<String, Integer> assets, SortedMap<String, Integer> currencies) {
    public static final String KEY = "units";

    /** As a configuration declares them, with this Java's currencies. */
    public static Units declared(ZoneId zone, Map<String, Integer> assets) {
        return new Units(zone, new TreeMap<>(assets), new TreeMap<>(Currencies.ISO_SCALES));
    }

    /** Empty for new books, and for those that only version 0.1.0 has opened. */
    public static Optional<Units> in(ControlView view) {
        return in(view.setting(KEY));
    }

    public static Optional<Units> in(@Nullable Setting setting) {
        return Optional.ofNullable(setting).map(Setting::value).map(json -> Json.read(json, Units.class));
    }

    /** The decimals of every currency and asset. */
    public Map<String, Integer> scales() {
        Map<String, Integer> scales = new TreeMap<>(currencies);
        scales.putAll(assets);
        return scales;
    }

    /** These units, with the assets and currencies that only the declared units have. */
    public Units plus(Units declared) {
        return new Units(zone, withNew(assets, declared.assets), withNew(currencies, declared.currencies));
    }

    private SortedMap<String, Integer> withNew(Map<String, Integer> stored, Map<String, Integer> declared) {
        SortedMap<String, Integer> all = new TreeMap<>(declared);
        all.keySet().removeAll(scales().keySet());
        all.putAll(stored);
        return all;
    }

    /** A sentence for each declared value that would give stored numbers another meaning. */
    public List<String> changedBy(Units declared) {
        List<String> changes = new ArrayList<>();
        // By the rules, since one zone has several names, such as UTC and Etc/UTC.
        if (!zone.getRules().equals(declared.zone.getRules())) {
            changes.add("the books count days in the zone %1$s, but the configuration has %2$s; set zone: %1$s"
                    .formatted(zone, declared.zone));
        }
        scales().forEach((code, scale) -> {
            if (!declared.assets.getOrDefault(code, scale).equals(scale)) {
                changes.add(
                        "the books store %1$s with %2$d decimals, but the configuration has %3$d; set assets: {%1$s: %2$d}"
                                .formatted(code, scale, declared.assets.get(code)));
            }
        });
        return changes;
    }

    /** As {@link #changedBy}, and a sentence for each stored asset that is no longer declared. */
    public List<String> contradictedBy(Units declared) {
        List<String> contradictions = changedBy(declared);
        Map<String, Integer> known = declared.scales();
        assets.forEach((code, scale) -> {
            if (!known.containsKey(code)) {
                contradictions.add(
                        "the books store %1$s with %2$d decimals, but the configuration lacks it; set assets: {%1$s: %2$d}"
                                .formatted(code, scale));
            }
        });
        return contradictions;
    }

    /** Whether {@link #store} would change these stored units. Nothing is taken from a declaration that conflicts. */
    public boolean gainFrom(Units declared) {
        return changedBy(declared).isEmpty() && !plus(declared).equals(this);
    }

    /** Stores what is new in these declared units. */
    public void store(ControlWriter control, Caller caller) {
        control.update(
                caller,
                KEY,
                Units.class,
                stored -> stored.map(units -> units.gainFrom(this) ? units.plus(this) : units)
                        .or(() -> Optional.of(this)));
    }

    /** For a restore. */
    public PutSetting asSetting() {
        return new PutSetting(KEY, Json.write(this), null);
    }
}
