package dev.twinbook.app.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.twinbook.app.client.HttpCalls;
import dev.twinbook.app.local.SandboxFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A payment by the simulated bank, which takes the money and then drops the line. It is in euros, apart from the day's trade. */
final class LostAnswer {
    static final List<String> COMMANDS = """
            {"id":"open-bookshop","type":"open_account","account":"bookshop","currency":"EUR"}
            {"id":"create-atlas","type":"create_order","order":"atlas","payee":"bookshop","amount":4200,"currency":"EUR"}
            {"id":"pay-atlas","type":"pay_order","order":"atlas","channel":"sandbox"}
            """.lines().toList();

    private final HttpCalls bank;

    LostAnswer(SandboxFile sandbox) {
        bank = new HttpCalls(List.of(sandbox.bank()), sandbox.token());
        bank.post("/control", "{\"behave\":\"drop\",\"times\":1}".getBytes(UTF_8))
                .orFail();
    }

    boolean wasChargedOnceAndAskedAbout() {
        JsonNode calls = bank.get("/calls").orFail();
        return count(calls, "charge") == 1 && count(calls, "query") >= 1;
    }

    void saveStatement(Path file) throws IOException {
        try (InputStream statement = bank.download("/statement").body()) {
            Files.copy(statement, file);
        }
    }

    private static long count(JsonNode calls, String operation) {
        return calls.path("a/" + operation).asLong()
                + calls.path("b/" + operation).asLong();
    }
}
