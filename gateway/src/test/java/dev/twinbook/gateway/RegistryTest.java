package dev.twinbook.gateway;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.twinbook.gateway.registry.BuiltInRegistry;
import dev.twinbook.ledger.control.ControlView;
import dev.twinbook.ledger.control.ControlWriter;
import dev.twinbook.schemas.avro.Schemas;
import dev.twinbook.schemas.command.CommandMessage;
import dev.twinbook.schemas.json.Json;
import dev.twinbook.schemas.registry.CommandDecoder;
import dev.twinbook.schemas.registry.MalformedValueException;
import dev.twinbook.schemas.registry.RegistryClient;
import dev.twinbook.schemas.registry.WireFormat;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.io.EncoderFactory;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class RegistryTest {
    static final Schema NARROW = SchemaBuilder.record("Command")
            .fields()
            .requiredString("type")
            .requiredString("id")
            .requiredString("from")
            .requiredString("to")
            .requiredInt("amount")
            .requiredString("currency")
            .name("later")
            .type()
            .optional()
            .array()
            .items()
            .nullType()
            .endRecord();
    private static final Schema TEXT_AMOUNT = SchemaBuilder.record("Command")
            .fields()
            .requiredString("id")
            .requiredString("type")
            .requiredString("amount")
            .endRecord();
    private static final String COMMANDS = "twinbook.commands-value";

    private final TestNode node = TestNode.shared();
    private final RegistryClient client = new RegistryClient(node.uri("/registry/"), "anyone", TestNode.SHOP);

    static byte[] avro(Schema schema, Object... values) throws IOException {
        GenericRecord record = new GenericData.Record(schema);
        IntStream.range(0, values.length).forEach(i -> record.put(i, values[i]));
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        new GenericDatumWriter<>(schema).write(record, EncoderFactory.get().directBinaryEncoder(bytes, null));
        return bytes.toByteArray();
    }

    @Test
    void aSchemaWithItsOwnDefaultFeeNeverBecomesTheLatest() {
        ObjectNode text = Json.read(Schemas.COMMAND.toString(), ObjectNode.class);
        ObjectNode fee = (ObjectNode)
                text.get("fields").get(Schemas.COMMAND.getField("fee").pos());
        fee.put("default", 5).putArray("type").add("long").add("null");
        Schema schema = new Schema.Parser().parse(text.toString());
        assertThat(schema.getField("fee").defaultVal()).isEqualTo(5L);

        int id = client.register(COMMANDS, schema);

        assertThat(node.get("/registry/subjects/" + COMMANDS + "/versions/latest")
                        .text("id"))
                .isNotEqualTo(Integer.toString(id));
    }

    @Test
    void idsAreTheSameOnAnotherNode() {
        int id = client.register(COMMANDS, NARROW);
        ControlView view = new ControlView(node.log);
        BuiltInRegistry other = new BuiltInRegistry(view, new ControlWriter(view, node.router), "local");
        assertThat(other.schema(id)).contains(NARROW);
        assertThat(other.register(COMMANDS, NARROW)).isEqualTo(id);
        assertThat(client.schema(id)).contains(NARROW);
        assertThat(client.schema(9_999)).isEmpty();
        assertThat(node.get("/registry/subjects/" + COMMANDS + "/versions/latest")
                        .text("schema"))
                .isEqualTo(Schemas.COMMAND.toString());
        assertThat(node.get("/registry/associations/resources/-/x").text("error_code"))
                .isEqualTo("404");
    }

    @Test
    void aClientsSchemaGetsItsIdFromItsText() {
        Schema schema = SchemaBuilder.record("Hashed").fields().endRecord();
        int id = client.register("hashed", schema);

        assertThat(id).isGreaterThanOrEqualTo(1_000_000).isEqualTo(client.register("hashed-too", schema));
        assertThat(client.schema(id)).contains(schema);
        assertThat(node.get("/registry/schemas/ids/9999999999").status()).isEqualTo(404);
    }

    @Test
    void refusalsNameTheirCause() {
        assertThatThrownBy(() -> client.register(COMMANDS, TEXT_AMOUNT))
                .hasMessageContainingAll("409", "the field amount");
        assertThatThrownBy(() -> client.register("twinbook.events-value", NARROW))
                .hasMessageContaining("only Twinbook");
        assertThatThrownBy(() -> new RegistryClient(node.uri("/registry"), "", TestNode.READER).register("new", NARROW))
                .hasMessageContaining("write scope");
        assertThatThrownBy(() -> new RegistryClient(node.uri("/registry"), "", "wrong").schema(1))
                .hasMessageContaining("401");
    }

    @Test
    void aSchemaThatIsTooLongOrTooDeepIsRefused() {
        String documented = "{\"type\":\"record\",\"name\":\"R\",\"fields\":[],\"doc\":\"%s\"}";
        int room = 65_536 - documented.formatted("").length();
        String deep = "{\"type\":\"array\",\"items\":".repeat(2_000) + "\"int\"" + "}".repeat(2_000);

        assertThat(Stream.of(documented.formatted("x".repeat(room)), documented.formatted("x".repeat(room + 1)), deep)
                        .map(schema -> node.call(
                                        TestNode.SHOP,
                                        "/registry/subjects/large/versions",
                                        Json.write(Map.of("schema", schema)))
                                .status()))
                .containsExactly(200, 422, 422);
    }

    @Test
    void anIncompatibleCommandIsRefusedByNameAndKeepsItsId() throws Exception {
        byte[] value =
                WireFormat.frame(client.register("foreign", TEXT_AMOUNT), avro(TEXT_AMOUNT, "k", "transfer", "1"));
        CommandMessage message = new CommandDecoder(client).decode(value, null).get(0);
        assertThat(message.fault()).contains("the field amount");
        assertThat(message.fields().get("id")).hasToString("k");
    }

    @Test
    void damagedAvroIsReadOrRefusedButNeverThrows() throws Exception {
        CommandDecoder decoder = new CommandDecoder(client);
        byte[] header = WireFormat.frame(client.register(COMMANDS, NARROW), new byte[0]);
        byte[] good = avro(NARROW, "transfer", "k", "a", "b", 7, "USD", null);
        assertThat(decoder.decode(good, header).get(0).fields().get("amount")).isEqualTo(7L);
        assertThatThrownBy(() -> decoder.decode(Arrays.copyOf(good, good.length + 1), header))
                .hasMessageContaining("bytes are left");
        assertThatThrownBy(() -> decoder.decode(good, new byte[17])).hasMessageContaining("__value_schema_id");
        byte[] endless = ByteBuffer.allocate(good.length + 6)
                .put(good, 0, good.length - 1)
                .put(new byte[] {2, -2, -1, -1, -1, 7, 0})
                .array();
        assertThatThrownBy(() -> decoder.decode(endless, header)).hasMessageContaining("too many items");
        Random random = new Random(1);
        int refused = 0;
        for (int i = 0; i < 5_000; i++) {
            byte[] damaged = Arrays.copyOf(good, good.length - random.nextInt(2));
            damaged[random.nextInt(damaged.length)] = (byte) random.nextInt();
            try {
                assertThat(decoder.decode(damaged, header)).hasSize(1);
            } catch (MalformedValueException e) {
                refused++;
            }
        }
        assertThat(refused).isBetween(1_000, 4_999);
    }
}
