package dev.twinbook.app.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.twinbook.ledger.command.CommandReader;
import dev.twinbook.ledger.command.Currencies;
import dev.twinbook.ledger.command.InvalidException;
import dev.twinbook.ledger.command.KnownSets;
import dev.twinbook.schemas.avro.Schemas;
import dev.twinbook.schemas.command.CommandMessage;
import dev.twinbook.schemas.json.CommandJson;
import dev.twinbook.schemas.json.Json;
import dev.twinbook.schemas.json.MalformedJsonException;
import dev.twinbook.schemas.json.ReplyJson;
import dev.twinbook.schemas.registry.CommandDecoder;
import dev.twinbook.schemas.registry.MalformedValueException;
import dev.twinbook.schemas.registry.SchemaRegistry;
import dev.twinbook.schemas.registry.WireFormat;
import dev.twinbook.schemas.reply.Reply;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.io.EncoderFactory;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class CommandFuzzTest {
    private static final List<String> SOUND = """
            {"id":"a","type":"open_account","account":"张三@far","currency":"USD","allow_negative":true}
            {"id":"b","type":"transfer","from":"a","to":"b@far","amount":"12","currency":"USD","reference":"½"}
            {"id":"c","type":"transfer","legs":[{"from":"a","to":"b","amount":1,"currency":"JPY"}],"metadata":{"k":"v"}}
            {"id":"d","type":"hold","hold":"h","from":"a","to":"b","amount":5,"currency":"USD","expires_in":"P1DT2.5S"}
            {"id":"e","type":"create_order","order":"o","payee":"b","amount":9,"currency":"USD","fee":1,"pay_within":"P1W"}
            {"id":"f","type":"pay_order","order":"o","channel":"card"}
            {"id":"g","type":"reverse","transfer":"b","set":"far"}
            {"id":"h","type":"put_document","document":"d","content":"x","content_type":"a/b; c=\\"d\\"","if_version":0}
            {"id":"i","type":"payout","account":"a","channel":"card","amount":1,"currency":"USD","destination":"DE89"}
            """.lines().toList();

    private final CommandReader reader = new CommandReader(
            new KnownSets() {
                @Override
                public String first() {
                    return "local";
                }

                @Override
                public boolean has(String set) {
                    return set.equals("local") || set.equals("far");
                }
            },
            new Currencies(Map.of()),
            Set.of("card"));

    @Test
    void json() throws Exception {
        List<byte[]> sound = Stream.concat(
                        SOUND.stream(), Stream.of(SOUND.subList(0, 3).toString()))
                .map(json -> json.getBytes(UTF_8))
                .toList();
        Fuzzer.run(10_000, sound, input -> {
            try {
                return takes(CommandJson.parse(input).commands());
            } catch (MalformedJsonException refusal) {
                assertThat(Json.write(refusal.getMessage())).hasSizeLessThan(2_000);
                return false;
            }
        });
    }

    @Test
    void avro() throws Exception {
        List<byte[]> sound = new ArrayList<>();
        for (String json : SOUND) {
            sound.add(framed(fields(json)));
        }
        CommandDecoder decoder = decoderOf(Schemas.COMMAND);
        Fuzzer.run(10_000, sound, input -> {
            try {
                return takes(decoder.decode(input, null));
            } catch (MalformedValueException refusal) {
                return false;
            }
        });
    }

    @Test
    void avroThatWouldBeReadWronglyOrTakeTooMuchMemoryIsRefused() throws Exception {
        GenericRecord transfer = fields(SOUND.get(2));
        byte[] notUtf8 = framed(transfer);
        notUtf8[WireFormat.HEADER_BYTES + 1] = (byte) 0xE9;
        transfer.put("legs", Collections.nCopies(60_000, ((List<?>) transfer.get("legs")).get(0)));
        CommandDecoder decoder = decoderOf(Schemas.COMMAND);
        Schema camelCase = SchemaBuilder.record("Command")
                .fields()
                .requiredString("id")
                .requiredString("type")
                .requiredString("confirmWithin")
                .endRecord();

        assertThatThrownBy(() -> decoder.decode(notUtf8, null)).hasMessageContaining("not UTF-8");
        assertThatThrownBy(() -> decoder.decode(framed(transfer), null)).hasMessageContaining("too many items");
        assertThat(decoderOf(camelCase)
                        .decode(WireFormat.frame(1, new byte[3]), null)
                        .get(0)
                        .fault())
                .contains("confirmWithin", "confirm_within");
    }

    /** A refusal must itself be fit to be sent, in both forms. */
    private boolean takes(List<CommandMessage> messages) throws IOException {
        boolean all = true;
        for (CommandMessage message : messages) {
            try {
                reader.read(message);
            } catch (InvalidException fault) {
                Reply reply = CommandReader.invalid(message, fault);
                assertThat(Json.MAPPER.readValue(ReplyJson.one(reply), Reply.class))
                        .isEqualTo(reply)
                        .isEqualTo(Schemas.REPLIES.decode(Schemas.REPLIES.encode(reply)));
                all = false;
            }
        }
        return all;
    }

    private static GenericRecord fields(String json) throws MalformedJsonException {
        return CommandJson.parse(json.getBytes(UTF_8)).commands().get(0).fields();
    }

    private static byte[] framed(GenericRecord command) throws IOException {
        ByteArrayOutputStream avro = new ByteArrayOutputStream();
        new GenericDatumWriter<GenericRecord>(Schemas.COMMAND)
                .write(command, EncoderFactory.get().directBinaryEncoder(avro, null));
        return WireFormat.frame(1, avro.toByteArray());
    }

    private static CommandDecoder decoderOf(Schema only) {
        return new CommandDecoder(new SchemaRegistry() {
            @Override
            public int register(String subject, Schema schema) {
                throw new UnsupportedOperationException();
            }

            @Override
            public Optional<Schema> schema(int id) {
                return Optional.of(only).filter(schema -> id == 1);
            }
        });
    }
}
