package dev.twinbook.app.client;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class LineTest {
    @Test
    void aLineThatIsNotUtf8IsNeverSentToSpoilItsBatch() {
        byte[] overlong = "{\"id\":\"k\",\"reference\":\"\301\201\"}".getBytes(ISO_8859_1);

        assertThat(CommandLineEntry.of(1, overlong).fault()).contains("UTF-8");
    }
}
