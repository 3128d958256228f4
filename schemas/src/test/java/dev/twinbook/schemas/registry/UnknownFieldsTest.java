package dev.twinbook.schemas.registry;

import static org.assertj.core.api.Assertions.assertThat;

import dev.twinbook.schemas.command.CommandMessage;
import java.io.ByteArrayOutputStream;
import java.util.Optional;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.io.EncoderFactory;
import org.junit.jupiter.api.Test;

class UnknownFieldsTest {
    private static final String LEGS = """
            {"name": "legs", "type": {"type": "array", "items": {"type": "record", "name": "Leg", "fields": [
              {"name": "from", "type": "string"}, {"name": "to", "type": "string"},
              {"name": "amount", "type": "long"}, {"name": "currency", "type": "string"},
              {"name": "fee", "type": ["null", "long"]}]}}}""";
    private static final String LEG = """
            {"from": "a", "to": "b", "amount": 1, "currency": "USD", "fee": %s}""";
    private static final String REFUND_AMOUNT = """
            {"name": "refund_amount", "type": ["null", "long"]}""";

    @Test
    void refusesAnUnknownFieldByNameAndKeepsTheId() throws Exception {
        CommandMessage message = decode(REFUND_AMOUNT, "\"refund_amount\": {\"long\": 100}");
        assertThat(message.fault()).isEqualTo("refund_amount is not a known field");
        assertThat(message.fields().get("id")).hasToString("k");
    }

    @Test
    void takesAnUnknownFieldThatIsNull() throws Exception {
        assertThat(decode(REFUND_AMOUNT, "\"refund_amount\": null").fault()).isNull();
        assertThat(decode(LEGS, "\"legs\": [" + LEG.formatted("null") + "]").fault())
                .isNull();
    }

    @Test
    void refusesAnUnknownFieldOfALeg() throws Exception {
        String legs = "\"legs\": [" + LEG.formatted("null") + "," + LEG.formatted("{\"long\": 0}") + "]";
        assertThat(decode(LEGS, legs).fault()).isEqualTo("legs[1].fee is not a known field");
    }

    @Test
    void aWritersAliasDoesNotMakeAFieldKnown() throws Exception {
        String aliased = "{\"name\": \"sum\", \"type\": \"long\", \"aliases\": [\"amount\"]}";
        assertThat(decode(aliased, "\"sum\": 100").fault()).isEqualTo("sum is not a known field");
    }

    /** A command with an id, a type and one more field, whose value is given in Avro's JSON encoding. */
    private static CommandMessage decode(String field, String value) throws Exception {
        Schema schema = new Schema.Parser().parse("""
                {"type": "record", "name": "Command", "fields": [
                  {"name": "id", "type": "string"}, {"name": "type", "type": "string"}, %s]}""".formatted(field));
        String json = "{\"id\": \"k\", \"type\": \"refund_order\", " + value + "}";
        Object command =
                new GenericDatumReader<>(schema).read(null, DecoderFactory.get().jsonDecoder(schema, json));
        ByteArrayOutputStream avro = new ByteArrayOutputStream();
        new GenericDatumWriter<>(schema).write(command, EncoderFactory.get().directBinaryEncoder(avro, null));
        SchemaRegistry registry = new SchemaRegistry() {
            @Override
            public int register(String subject, Schema added) {
                throw new UnsupportedOperationException();
            }

            @Override
            public Optional<Schema> schema(int id) {
                return Optional.of(schema);
            }
        };
        return new CommandDecoder(registry)
                .decode(WireFormat.frame(1, avro.toByteArray()), null)
                .get(0);
    }
}
