package dev.twinbook.ledger.log;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PostgresRequirementsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            *                                  | true
            "*"                                | true
            ANY 1 (*)                          | true
            FIRST 2 (standby_b,*)              | true
            standby_b, "DEBEZIUM Streaming"    | true
            ''                                 | false
            standby_b                          | false
            ANY 1 (standby_b, "centre *", "a""*") | false
            debezium, streaming                | false
            """)
    void findsTheStandbyNamesThatMatchTheRelay(String names, boolean matches) {
        assertThat(PostgresRequirements.matchesRelay(names)).isEqualTo(matches);
    }
}
