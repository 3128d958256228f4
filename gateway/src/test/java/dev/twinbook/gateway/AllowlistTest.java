package dev.twinbook.gateway;

import static org.assertj.core.api.Assertions.assertThat;

import dev.twinbook.gateway.access.Allowlist;
import dev.twinbook.saga.notify.IpRange;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AllowlistTest {
    private final Allowlist allowlist = new Allowlist(
            List.of(IpRange.parse("192.0.2.0/24"), IpRange.parse("2001:db8::/32")),
            List.of(IpRange.parse("10.0.0.0/8")));

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            192.0.2.7        |                              | true
            ::ffff:192.0.2.7 |                              | true
            2001:db8::1      |                              | true
            192.0.3.7        |                              | false
            10.0.0.1         |                              | false
            192.0.3.7        | 192.0.2.7                    | false
            192.0.2.7        | 192.0.3.7                    | true
            10.0.0.1         | 192.0.2.7                    | true
            10.0.0.1         | 192.0.2.7:4711               | true
            10.0.0.1         | [2001:db8::1]:4711           | true
            10.0.0.1         | nonsense, 192.0.2.7,10.0.0.2 | true
            10.0.0.1         | 192.0.2.7, 192.0.3.7         | false
            10.0.0.1         | 192.0.2.7 & 192.0.3.7        | false
            10.0.0.1         | 192.0.2.7, unknown           | false
            10.0.0.1         | 192.0.2.7,                   | false
            """)
    void onlyListedProxiesAreBelieved(String peer, String headers, boolean admitted) {
        assertThat(allowlist.admits(peer, headers == null ? List.of() : List.of(headers.split(" & "))))
                .isEqualTo(admitted);
    }
}
