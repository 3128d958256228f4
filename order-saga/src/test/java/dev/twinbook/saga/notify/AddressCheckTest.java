package dev.twinbook.saga.notify;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Only the check runs here: no name is looked up and no connection is made. */
class AddressCheckTest {
    private static final AddressCheck DEFAULTS = new AddressCheck(List.of());

    private static InetAddress address(String literal) {
        return requireNonNull(NetUtil.createInetAddressFromIpAddressString(literal));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "0.0.0.0",
                "10.0.0.1",
                "100.64.0.1",
                "127.0.0.1",
                "127.255.0.9",
                "169.254.1.1",
                "172.16.0.0",
                "172.31.255.255",
                "192.0.0.8",
                "192.168.1.1",
                "198.19.0.1",
                "224.0.0.1",
                "255.255.255.255",
                "::",
                "::1",
                "::ffff:10.0.0.1",
                "64:ff9b::a00:1",
                "2001::1",
                "2002:a00:1::",
                "fc00::1",
                "fd12::1",
                "fe80::1",
                "ff02::1"
            })
    void whatIsNotPublicIsRefused(String literal) {
        assertThat(DEFAULTS.allows(address(literal))).isFalse();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "9.255.255.255",
                "11.0.0.0",
                "100.128.0.0",
                "172.15.255.255",
                "172.32.0.0",
                "223.255.255.255",
                "2a00::1"
            })
    void theirPublicNeighboursAreAllowed(String literal) {
        assertThat(DEFAULTS.allows(address(literal))).isTrue();
    }

    @Test
    void aListedNetworkIsAllowedAndNoOther() {
        AddressCheck check = new AddressCheck(List.of(IpRange.parse("10.1.0.0/16"), IpRange.parse("::1")));

        assertThat(Stream.of("10.1.255.255", "::1", "10.2.0.0", "0.0.0.1")
                        .map(literal -> check.allows(address(literal))))
                .containsExactly(true, true, false, false);
    }

    @Test
    void onePrivateAddressSpoilsAName() {
        assertThatThrownBy(() -> DEFAULTS.requireAllowed(List.of(address("11.0.0.1"), address("10.0.0.1"))))
                .isInstanceOf(AddressCheck.Refused.class);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "shop.example/a",
                "file:///a",
                "https://u:p@shop.example/",
                "https://shop.example:70000/",
                "https://shop.example/a b"
            })
    void onlyAPlainWebAddressIsTaken(String url) {
        assertThatThrownBy(() -> AddressCheck.url(url)).isInstanceOf(AddressCheck.Refused.class);
    }

    @Test
    void plainHttpIsOnlyForTheListedNetworks() {
        AddressCheck check = new AddressCheck(List.of(IpRange.parse("10.20.0.0/16")));
        List<InetAddress> partlyPublic = List.of(address("10.20.0.1"), address("8.8.8.8"));

        check.requireTls(AddressCheck.url("HTTPS://shop.example/"), partlyPublic);
        check.requireTls(AddressCheck.url("http://shop.example/"), partlyPublic.subList(0, 1));
        assertThatThrownBy(() -> check.requireTls(AddressCheck.url("http://shop.example/"), partlyPublic))
                .hasMessageContaining("must be https");
    }

    @Test
    void anAddressMayFillItsLimit() {
        String max = "https://shop.example/" + "x".repeat(1_979);

        assertThat(AddressCheck.url(max).toString()).hasSize(2_000);
        assertThatThrownBy(() -> AddressCheck.url(max + "x")).isInstanceOf(AddressCheck.Refused.class);
    }
}
