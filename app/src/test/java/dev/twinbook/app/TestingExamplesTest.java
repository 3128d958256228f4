package dev.twinbook.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.twinbook.app.local.LocalNode;
import dev.twinbook.client.Command;
import dev.twinbook.client.TwinbookClient;
import dev.twinbook.client.junit.LightSandbox;
import dev.twinbook.client.junit.TwinbookExtension;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** The page on testing an application, and its three examples. */
@Tag("slow")
class TestingExamplesTest {
    private static final Path PROGRAM = program();

    static {
        System.setProperty("twinbook.program", PROGRAM.toString());
    }

    @Nested
    @ExtendWith(TwinbookExtension.class)
    class EscrowTest {
        @BeforeEach
        void buyALamp(TwinbookClient ledger) {
            ledger.sendAll(List.of(
                    Command.openAccount("1", "shop", "USD"),
                    Command.createOrder("2", "lamp", "shop", 2500, "USD").with("confirm_within", Duration.ofDays(14)),
                    Command.payOrder("3", "lamp").with("channel", "sandbox")));
        }

        @Test
        void theShopWaitsFor13Days(LightSandbox sandbox, TwinbookClient ledger) {
            sandbox.advance(Duration.ofDays(13));
            assertEquals("paid", ledger.order("lamp").orElseThrow().state());
        }

        @Test
        void theShopIsPaidAfter14Days(LightSandbox sandbox, TwinbookClient ledger) {
            sandbox.advance(Duration.ofDays(14));
            assertEquals(2500, ledger.account("shop").orElseThrow().balance());
        }
    }

    @Test
    void thePageShowsTheJavaTestThatRuns() throws IOException {
        assertThat(Files.readString(Path.of("src/test/java/dev/twinbook/app/TestingExamplesTest.java")))
                .containsIgnoringWhitespaces(
                        Guide.read("testing.md").blocks("java").get(0));
    }

    @Test
    void theExamplesInPythonAndTypeScriptPass() throws Exception {
        Guide.read("testing.md").follow(Map.of("TWINBOOK", PROGRAM.toString()));
    }

    @Test
    void aProgramThatDoesNotStartIsNamed() {
        assertThatThrownBy(() -> new LightSandbox("no-such-twinbook", ""))
                .hasMessageContaining("no-such-twinbook did not start");
    }

    /** One file that runs this build, as the start script of a distribution does. */
    private static Path program() {
        String command = LocalNode.twinbook().stream()
                .map(word -> "'" + word.replace("'", "'\\''") + "'")
                .collect(Collectors.joining(" "));
        Path script = Twinbook.scratchFile("#!/bin/sh\nexec " + command + " \"$@\"\n");
        assertThat(script.toFile().setExecutable(true)).isTrue();
        return script;
    }
}
