package dev.twinbook.schemas.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.twinbook.schemas.avro.Schemas;
import dev.twinbook.schemas.command.CommandMessage;
import dev.twinbook.schemas.reply.Reason;
import dev.twinbook.schemas.reply.Reply;
import dev.twinbook.schemas.reply.Status;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CommandJsonTest {
    private static CommandJson parse(String json) throws MalformedJsonException {
        return CommandJson.parse(json.replace('\'', '"').getBytes(UTF_8));
    }

    @Test
    void aFaultyCommandKeepsItsIdAndSparesItsNeighbours() throws MalformedJsonException {
        List<CommandMessage> commands = parse("[{'id':'1'},{'x':[{'y':[]}],'id':'2'},[3],{'amount':" + "9".repeat(5000)
                        + ",'id':'4'},{'legs':[7,{}],'id':'5'},{'id':'6'}]")
                .commands();
        assertThat(commands).extracting(it -> it.fields().get("id")).containsExactly("1", "2", null, "4", "5", "6");
        assertThat(commands)
                .extracting(it -> it.fault() == null)
                .containsExactly(true, false, false, false, false, true);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", " ", "{", "[{}", "[{},", "{'legs':[", "{'id':'a'} {}", "{id:1}", "{'metadata':{'a'"})
    void badSyntaxRefusesTheDocument(String json) {
        assertThatThrownBy(() -> parse(json))
                .isInstanceOf(MalformedJsonException.class)
                .hasMessageNotContaining("Source");
    }

    @Test
    void limitsHoldExactly() throws MalformedJsonException {
        assertThat(parse("[" + "{},".repeat(9_999) + "{}]").commands()).hasSize(10_000);
        assertThatThrownBy(() -> parse("[" + "{},".repeat(10_000) + "{}]")).hasMessageContaining("10000");
        assertThatThrownBy(() -> parse("[".repeat(100_000))).hasMessageContaining("nesting");
    }

    @Test
    void mutatedInputIsReadOrRefusedButNeverCrashes() {
        byte[] sound =
                "[{\"id\":\"½\",\"amount\":\"12\",\"legs\":[{\"from\":\"a\",\"amount\":1}],\"metadata\":{\"k\":\"v\"}},{}]"
                        .getBytes(UTF_8);
        Random random = new Random(1);
        int refused = 0;
        for (int i = 0; i < 20_000; i++) {
            byte[] mutated = Arrays.copyOf(sound, sound.length - random.nextInt(2) * random.nextInt(sound.length));
            mutated[random.nextInt(mutated.length)] =
                    i % 2 == 0 ? (byte) random.nextInt() : sound[random.nextInt(sound.length)];
            try {
                CommandJson.parse(mutated);
            } catch (MalformedJsonException expected) {
                refused++;
            }
        }
        assertThat(refused).isBetween(1, 19_999);
    }

    @Test
    void aReplyReadsBackTheSameFromJsonAndAvro() {
        Reply reply =
                new Reply("\"½\n", Status.REJECTED, "s", 9007199254740993L, Reason.INSUFFICIENT_FUNDS, "no", true);
        assertThat(Json.read(new String(ReplyJson.one(reply), UTF_8), Reply.class))
                .isEqualTo(reply);
        assertThat(Schemas.REPLIES.decode(Schemas.REPLIES.encode(reply))).isEqualTo(reply);
    }
}
