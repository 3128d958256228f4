package dev.twinbook.app.config;

import static org.assertj.core.api.Assertions.assertThat;

import dev.twinbook.saga.notify.IpRange;
import java.util.List;
import org.junit.jupiter.api.Test;

class AccessConfigTest {
    @Test
    void anAdminPortWithoutAListIsNoWayAroundThatOfThePaymentsPort() {
        List<IpRange> office = List.of(IpRange.parse("10.1.9.0/24"));

        assertThat(new AccessConfig(office, null, null, List.of(), false).adminPortTakesCommands())
                .isFalse();
        assertThat(new AccessConfig(office, office, null, List.of(), false).adminPortTakesCommands())
                .isTrue();
        assertThat(new AccessConfig(null, null, null, List.of(), false).adminPortTakesCommands())
                .isTrue();
    }
}
