package dev.twinbook.ledger.control;

import static org.assertj.core.api.Assertions.assertThat;

import dev.twinbook.ledger.command.Currencies;
import dev.twinbook.schemas.event.Setting;
import java.time.ZoneId;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class UnitsTest {
    private static final ZoneId UTC = ZoneId.of("UTC");
    private static final Units STORED = Units.declared(UTC, Map.of("POINTS", 0));

    @Test
    void aChangedOrRemovedAssetAndAnotherZoneContradict() {
        assertThat(STORED.contradictedBy(Units.declared(UTC, Map.of("POINTS", 2))))
                .singleElement()
                .asString()
                .contains("POINTS with 0 decimals", "has 2", "assets: {POINTS: 0}");
        assertThat(STORED.contradictedBy(Units.declared(UTC, Map.of())))
                .singleElement()
                .asString()
                .contains("lacks it", "assets: {POINTS: 0}");
        assertThat(STORED.contradictedBy(Units.declared(ZoneId.of("Asia/Shanghai"), Map.of("POINTS", 0))))
                .singleElement()
                .asString()
                .contains("zone: UTC", "Asia/Shanghai");
    }

    @Test
    void anotherNameOfTheZoneAndANewAssetAgree() {
        Units declared = Units.declared(ZoneId.of("Etc/UTC"), Map.of("POINTS", 0, "GOLD", 3));

        assertThat(STORED.contradictedBy(declared)).isEmpty();
        assertThat(STORED.gainFrom(declared)).isTrue();
        assertThat(STORED.plus(declared)).isEqualTo(Units.declared(UTC, Map.of("POINTS", 0, "GOLD", 3)));
        assertThat(STORED.gainFrom(Units.declared(UTC, Map.of("POINTS", 2, "GOLD", 3))))
                .isFalse();
    }

    @Test
    void anotherJavaChangesNoStoredScale() {
        // Stored by a Java that gave the yen two decimals, and did not know the euro.
        Units stored = new Units(UTC, new TreeMap<>(Map.of("EUR", 4)), new TreeMap<>(Map.of("JPY", 2)));
        Units declared = Units.declared(UTC, Map.of());

        assertThat(stored.contradictedBy(declared)).isEmpty();
        Currencies currencies = new Currencies(stored.plus(declared).scales());
        assertThat(currencies.assets()).isEqualTo(Map.of("EUR", 4, "JPY", 2));
        assertThat(currencies.scale("USD")).isEqualTo(2);
    }

    @Test
    void theStoredFormStaysReadable() {
        String json = "{\"zone\":\"UTC\",\"assets\":{\"POINTS\":0},\"currencies\":{\"USD\":2}}";

        assertThat(Units.in(new Setting(Units.KEY, json, 1)).orElseThrow().scales())
                .isEqualTo(Map.of("POINTS", 0, "USD", 2));
    }
}
