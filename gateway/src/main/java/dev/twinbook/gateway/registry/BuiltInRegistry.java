package dev.twinbook.gateway.registry;

import dev.twinbook.gateway.access.Identity;
import dev.twinbook.ledger.control.ControlView;
import dev.twinbook.ledger.control.ControlWriter;
import dev.twinbook.ledger.rules.Caller;
import dev.twinbook.schemas.Sha256;
import dev.twinbook.schemas.event.Origin;
import dev.twinbook.schemas.registry.SchemaRegistry;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.apache.avro.Schema;

/** A schema registry kept in the control Set, so that an id means the same on every node and after every restart. */
public final class BuiltInRegistry implements SchemaRegistry {
    record Version(String subject, int version, int id, Schema schema) {}

    private static final String CATALOG = "registry/catalog";
    private static final String TEXTS = "registry/schemas/";

    private final ControlView view;
    private final ControlWriter writer;
    private final String city;
    private final Map<String, Schema> parsed = new ConcurrentHashMap<>();

    public BuiltInRegistry(ControlView view, ControlWriter writer, String city) {
        this.view = view;
        this.writer = writer;
        this.city = city;
    }

    /** For the product's own schemas, which need no check here. */
    @Override
    public int register(String subject, Schema schema) {
        return add(Caller.system(city), subject, schema, catalog -> {});
    }

    int register(Identity client, String subject, Schema schema) {
        return add(
                client.caller(city, Origin.Via.HTTP),
                subject,
                schema,
                catalog -> Admission.check(catalog, subject, versions(catalog, subject), schema));
    }

    private int add(Caller caller, String subject, Schema schema, Consumer<Catalog> admission) {
        if (find(catalog(), subject, schema).isEmpty()) {
            // The token's scope was checked at the door; only the product itself may write the control Set.
            Caller trusted = new Caller(caller.origin(), true, List.of());
            writer.update(trusted, CATALOG, Catalog.class, stored -> {
                Catalog catalog = stored.orElse(Catalog.EMPTY);
                if (find(catalog, subject, schema).isPresent()) {
                    return stored;
                }
                admission.accept(catalog);
                return Optional.of(catalog.with(subject, store(trusted, schema)));
            });
        }
        return find(catalog(), subject, schema).orElseThrow().id();
    }

    /** The text goes first, so that the catalog never names one that is missing. */
    private String store(Caller caller, Schema schema) {
        String text = schema.toString();
        String hash = HexFormat.of().formatHex(Sha256.of(text));
        writer.update(caller, TEXTS + hash, String.class, stored -> Optional.of(text));
        return hash;
    }

    @Override
    public Optional<Schema> schema(int id) {
        if (id > catalog().hashes().size()) {
            view.refresh();
        }
        Catalog catalog = catalog();
        return id < 1 || id > catalog.hashes().size() ? Optional.empty() : Optional.of(schema(catalog, id));
    }

    /** Picks up what other nodes have registered. */
    void refresh() {
        view.refresh();
    }

    Catalog catalog() {
        return view.get(CATALOG, Catalog.class).orElse(Catalog.EMPTY);
    }

    List<Version> versions(Catalog catalog, String subject) {
        List<Version> versions = new ArrayList<>();
        for (int id : catalog.idsOf(subject)) {
            versions.add(new Version(subject, versions.size() + 1, id, schema(catalog, id)));
        }
        return versions;
    }

    /** Schemas are compared as parsed, so spacing, the order of keys and documentation make no new version. */
    Optional<Version> find(Catalog catalog, String subject, Schema schema) {
        return versions(catalog, subject).stream()
                .filter(version -> version.schema().equals(schema))
                .findFirst();
    }

    private Schema schema(Catalog catalog, int id) {
        return parsed.computeIfAbsent(
                catalog.hashes().get(id - 1),
                hash -> new Schema.Parser()
                        .parse(view.get(TEXTS + hash, String.class).orElseThrow()));
    }
}
