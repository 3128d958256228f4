package dev.twinbook.app;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.twinbook.client.TwinbookClient;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.avro.Schema;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.slf4j.Logger;

/** The integrating pages, and through them the examples, as a user follows them. */
@Tag("slow")
class IntegratingTest {
    @ParameterizedTest
    @ValueSource(strings = {"http.md", "marketplace.md", "wallet.md", "currency-exchange.md"})
    void aRecipeGivesWhatItShows(String page) throws Exception {
        Guide.read(page).follow();
    }

    @Test
    void stockClientsWorkWithNoneOfOurJars() throws Exception {
        Guide.read("clients.md")
                .follow(
                        KafkaProducer.class,
                        Schema.class,
                        Logger.class,
                        ObjectMapper.class,
                        JsonFactory.class,
                        JsonProperty.class);
    }

    @Test
    void theJavaClientNeedsOnlyJackson() throws Exception {
        Guide page = Guide.read("java-client.md");
        page.follow(TwinbookClient.class, ObjectMapper.class, JsonFactory.class, JsonProperty.class);

        assertThat(Files.readString(Path.of("../examples/java-client/Payments.java")))
                .containsIgnoringWhitespaces(page.blocks("java").get(0));
    }

    @Test
    void theLockFileNamesNoRegistry() throws IOException {
        assertThat(Files.readAllLines(Path.of("../examples/node/package-lock.json")))
                .noneMatch(line -> line.contains("\"resolved\""));
    }
}
