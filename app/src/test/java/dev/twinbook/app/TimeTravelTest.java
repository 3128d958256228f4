package dev.twinbook.app;

import static dev.twinbook.app.Twinbook.onSandbox;
import static dev.twinbook.app.Twinbook.open;
import static dev.twinbook.app.Twinbook.submit;
import static dev.twinbook.app.Twinbook.transfer;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class TimeTravelTest {
    private static JsonNode account(String... options) {
        String[] words = Stream.concat(Stream.of("account", "traveller", "--json"), Stream.of(options))
                .toArray(String[]::new);
        return onSandbox(words).succeeded().lines().get(0);
    }

    @Test
    void anAccountIsShownAsItStoodAndItsEventsAreFollowed() {
        List<String> seqs = submit(
                        open("sponsor", true),
                        open("traveller", false),
                        transfer("fare", "sponsor", "traveller", 50),
                        """
                        {"id":"seat","type":"hold","hold":"seat","from":"traveller","to":"sponsor","amount":20,"currency":"USD"}""",
                        """
                        {"id":"ice","type":"freeze_account","account":"traveller"}""")
                .succeeded()
                .each("seq");
        assertThat(onSandbox("account", "traveller", "--seq", seqs.get(0)).err())
                .contains("did not exist yet");
        assertThat(account("--seq", seqs.get(2)).get("available").asLong()).isEqualTo(50);
        assertThat(account("--seq", seqs.get(3)).get("held").asLong()).isEqualTo(20);
        assertThat(account("--seq", seqs.get(3)).get("status").asText()).isEqualTo("open");

        Twinbook.Result events = onSandbox("events", "--account", "traveller").succeeded();
        assertThat(events.each("command")).containsExactly("open-traveller", "fare", "seat", "ice");
        assertThat(account("--at", events.each("time").get(3)).get("status").asText())
                .isEqualTo("frozen");

        CompletableFuture<Twinbook.Result> follower = CompletableFuture.supplyAsync(
                () -> onSandbox("events", "--follow", "--account=sponsor", "--type=transferred", "--limit=2"),
                task -> new Thread(task).start());
        submit(open("cousin", false), transfer("gift", "sponsor", "cousin", 1)).succeeded();
        assertThat(follower.orTimeout(2, TimeUnit.MINUTES).join().succeeded().each("command"))
                .containsExactly("fare", "gift");

        for (String query :
                List.of("at=yesterday", "seq=-1", "seq=999999999999", "as_of=1", "seq=1&at=2026-01-01T00:00:00Z")) {
            assertThat(Twinbook.api().get("/v1/accounts/traveller?" + query).status())
                    .as(query)
                    .isEqualTo(400);
        }
        assertThat(onSandbox("events", "--type=nothing").exitCode()).isEqualTo(2);
    }
}
