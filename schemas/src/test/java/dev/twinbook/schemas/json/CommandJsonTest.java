package dev.twinbook.schemas.json;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.twinbook.schemas.avro.Schemas;
import dev.twinbook.schemas.command.CommandMessage;
import dev.twinbook.schemas.reply.Reason;
import dev.twinbook.schemas.reply.Reply;
import dev.twinbook.schemas.reply.Status;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.Collections;
import java.util.HexFormat;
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

    @Test
    void theBatchesOfAnArrayMayHoldFiftyThousandCommandsTogether() throws MalformedJsonException {
        String batch = "{'commands':" + Collections.nCopies(1_000, "{}") + "}";
        String full = String.join(",", Collections.nCopies(50, batch));

        assertThat(parse("[" + full + ",{}]").commands()).hasSize(51);
        assertThatThrownBy(() -> parse("[" + full + ",{'commands':[{}]}]"))
                .isInstanceOfSatisfying(
                        MalformedJsonException.class,
                        e -> assertThat(e.overLimit()).isTrue())
                .hasMessageContaining("at most 50000 commands together");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", " ", "{", "[{}", "[{},", "{'legs':[", "{'id':'a'} {}", "{id:1}", "{'metadata':{'a'"})
    void badSyntaxRefusesTheDocument(String json) {
        assertThatThrownBy(() -> parse(json))
                .isInstanceOf(MalformedJsonException.class)
                .hasMessageNotContaining("Source");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"c181", "c080", "e08181", "f0808181", "eda0bdedb880", "f4908080", "f7bfbfbf", "80", "e4b8", "ff"
            })
    void bytesThatAreNotUtf8RefuseTheDocumentWhereverTheyStand(String hex) {
        for (String before : List.of("", "a", "abcdefg", "abcdefghij", "😀é".repeat(5_000))) {
            String head = new String(("{\"id\":\"" + before).getBytes(UTF_8), ISO_8859_1);
            String json = head + new String(HexFormat.of().parseHex(hex), ISO_8859_1) + "\"}";
            assertThatThrownBy(() -> CommandJson.parse(json.getBytes(ISO_8859_1)))
                    .hasMessage("bad JSON at byte " + (head.length() + 1) + ": it must be UTF-8");
        }
    }

    @Test
    void onlyUtf8IsReadWithOrWithoutItsMark() throws MalformedJsonException {
        String id = "é😀支".repeat(5_000);
        assertThat(parse("\uFEFF{'id':'" + id + "'}").commands().get(0).fields().get("id"))
                .isEqualTo(id);
        for (String other : List.of("UTF-16", "UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE")) {
            assertThatThrownBy(() -> CommandJson.parse("{}".getBytes(Charset.forName(other))))
                    .hasMessageContaining("must be UTF-8");
        }
    }

    @Test
    void limitsHoldExactly() throws MalformedJsonException {
        assertThat(parse("[" + "{},".repeat(9_999) + "{}]").commands()).hasSize(10_000);
        assertThatThrownBy(() -> parse("[" + "{},".repeat(10_000) + "{}]")).hasMessageContaining("10000");
        assertThat(parse("[".repeat(32) + "]".repeat(32)).commands()).hasSize(1);
        assertThatThrownBy(() -> parse("[".repeat(33) + "]".repeat(33))).hasMessageContaining("nesting");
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
