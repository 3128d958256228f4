package dev.twinbook.app;

import static dev.twinbook.app.Twinbook.open;
import static dev.twinbook.app.Twinbook.transfer;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.twinbook.client.Command;
import dev.twinbook.client.Reply;
import dev.twinbook.client.TwinbookClient;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Batches and dry runs through the ways in that users have. */
@Tag("slow")
class BatchAndDryRunTest {
    @Test
    void theClientTriesABatchAndThenBooksIt() {
        Command batch = Command.batch(
                "whole",
                List.of(
                        Command.openAccount("", "whole.bank", "USD").with("allow_negative", true),
                        Command.openAccount("", "whole.shop", "USD"),
                        Command.transfer("", "whole.bank", "whole.shop", 70, "USD"),
                        Command.of("", "set_limits")
                                .with("account", "whole.shop")
                                .with("credit_limit", 500)));
        Command sweep = Command.transferUpTo("whole-sweep", "whole.shop", "whole.bank", 100, "USD");
        try (TwinbookClient client =
                new TwinbookClient(Twinbook.up().http(null), Twinbook.up().token())) {
            assertThat(client.dryRun(List.of(batch, sweep)).get(1).amount()).isEqualTo(70);
            assertThat(client.account("whole.shop")).isEmpty();

            assertThat(client.send(batch).status()).isEqualTo(Reply.Status.ACCEPTED);
            assertThat(client.send(sweep).amount()).isEqualTo(70);
            assertThat(client.account("whole.shop").orElseThrow().available()).isEqualTo(500);
            assertThat(client.transaction("whole/2")).isPresent();
            Command bad = Command.batch("whole-bad", List.of(sweep.with("up_to", 1), sweep.with("up_to", 0)));
            assertThat(client.send(bad).index()).isEqualTo(1);
        }
        assertThat(Twinbook.api()
                        .get("/v1/commands/whole-sweep")
                        .orFail()
                        .path("amount")
                        .asLong())
                .isEqualTo(70);
        assertThat(Twinbook.api()
                        .get("/v1/commands/whole%2F2")
                        .orFail()
                        .path("id")
                        .asText())
                .isEqualTo("whole/2");
        JsonNode listed = Twinbook.api().get("/v1/accounts?prefix=whole.shop").orFail();
        assertThat(listed.at("/accounts/0/limits/credit_limit").asLong()).isEqualTo(500);
    }

    @Test
    void neitherSubmitsDryRunNorAQueryParameterBooksAnything(@TempDir Path folder) throws IOException {
        Path file = Files.write(
                folder.resolve("commands.jsonl"),
                List.of(
                        open("dry.bank", true).strip(),
                        open("dry.shop", false).strip(),
                        transfer("dry-1", "dry.bank", "dry.shop", 5).strip()));
        assertThat(Twinbook.onSandbox("submit", "--dry-run", file.toString())
                        .succeeded()
                        .each("status"))
                .containsExactly("accepted", "accepted", "accepted");

        byte[] command = open("dry.bank", true).getBytes(UTF_8);
        for (String query : List.of("dry_run=true", "dry-run")) {
            assertThat(Twinbook.api().post("/v1/commands?" + query, command).status())
                    .isEqualTo(400);
        }
        assertThat(Twinbook.api().get("/v1/accounts/dry.bank").status()).isEqualTo(404);
    }
}
