package dev.twinbook.chaos;

import dev.twinbook.bench.BenchSandbox;
import dev.twinbook.schemas.avro.RecordCodec;
import dev.twinbook.schemas.avro.SchemaUpgrade;
import dev.twinbook.schemas.registry.RegistryClient;
import dev.twinbook.schemas.registry.RegistryException;
import dev.twinbook.schemas.registry.WireFormat;
import java.net.URI;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.avro.Schema;

/** Reads a topic's records by the schemas that they name, as a subscriber does, since a release wrote them with its own. */
final class TopicDecoder<T> {
    private final BenchSandbox product;
    private final Schema current;
    private final RecordCodec<T> codec;
    private final Map<Integer, SchemaUpgrade> upgrades = new HashMap<>();

    TopicDecoder(BenchSandbox product, Schema current, RecordCodec<T> codec) {
        this.product = product;
        this.current = current;
        this.codec = codec;
    }

    T decode(byte[] framed) {
        SchemaUpgrade upgrade =
                upgrades.computeIfAbsent(WireFormat.schemaId(framed), id -> new SchemaUpgrade(schema(id), current));
        return codec.decode(upgrade.apply(Arrays.copyOfRange(framed, WireFormat.HEADER_BYTES, framed.length)));
    }

    private Schema schema(int id) {
        return product.addresses().http(null).stream()
                .flatMap(node -> ask(node, id).stream())
                .findFirst()
                .orElseThrow(() -> new IllegalStateException("no node's registry gives the schema " + id));
    }

    private Optional<Schema> ask(String node, int id) {
        try {
            return new RegistryClient(
                            URI.create(node + "/registry"),
                            "chaos",
                            product.addresses().token())
                    .schema(id);
        } catch (RegistryException down) {
            return Optional.empty();
        }
    }
}
