package dev.twinbook.app.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PrecedenceTest {
    @Test
    void aBatchWaitsForWhatAMemberBuildsOnButNeverForItself() {
        String sent = "{'type':'transfer','from':'a','to':'b@x'}";
        String batch =
                "{'type':'batch','commands':[{'type':'refund_order','order':'o@x'},{'type':'transfer','from':'b@x','to':'c@x'}]}";
        assertThat(together(Stream.of(sent, batch))).isEqualTo(1);
        assertThat(together(Stream.of(batch))).isEqualTo(1);
    }

    private static long together(Stream<String> lines) {
        return lines.map(json -> CommandLineEntry.of(1, json.replace('\'', '"').getBytes(UTF_8))
                        .footprint())
                .takeWhile(new Precedence()::admits)
                .count();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            3 | open_account account=a; transfer from=b to=a; transfer from=a to=b
            3 | transfer from=a to=a@x; transfer from=a to=a@x; transfer from=b@x to=a@x
            1 | transfer from=a to=b@x; transfer from=b@x to=c@x
            1 | transfer from=a@x to=b; payout account=b@local
            1 | open_account account=b@x; transfer from=a to=b@x
            4 | create_order order=o payer=a; pay_order order=o; refund_order order=o; transfer from=b to=a
            2 | pay_order order=o channel=c; pay_order order=p channel=c; confirm_order order=o@local
            2 | create_order order=o payer=a@x; pay_order order=o; transfer from=shop to=b
            1 | refund_order order=o; refund_order order=o
            1 | transfer from=b@x to=a@x; pay_order order=o payer=a@x
            2 | pay_order order=o payer=a@x; pay_order order=p payer=a@x; close_account account=a@x
            """)
    void aLineWaitsOnlyForWhatItMayBuildOn(int together, String lines) {
        assertThat(together(Stream.of(lines.split("; ", -1))
                        .map(words ->
                                ("{'type=" + words + "'}").replace("=", "':'").replace(" ", "','"))))
                .isEqualTo(together);
    }
}
