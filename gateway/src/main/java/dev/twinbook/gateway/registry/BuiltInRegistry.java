package dev.twinbook.gateway.registry;

import static java.util.Objects.requireNonNull;

import dev.twinbook.gateway.access.Identity;
import dev.twinbook.ledger.control.ControlView;
import dev.twinbook.ledger.control.ControlWriter;
import dev.twinbook.ledger.rules.Caller;
import dev.twinbook.schemas.Sha256;
import dev.twinbook.schemas.event.Origin;
import dev.twinbook.schemas.json.Json;
import dev.twinbook.schemas.registry.SchemaRegistry;
import dev.twinbook.schemas.reply.Reply;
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

    private static final String CATALOG = "registry/ids";
    private static final String NUMBERED_CATALOG = "registry/catalog";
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
        Caller system = Caller.system(city);
        if (find(catalog(), subject, schema).isEmpty()) {
            tryToNumber(system, subject, schema);
        }
        return add(system, subject, schema, catalog -> {});
    }

    /**
     * Nodes of 0.1.0 know only numbered ids, and must read what an upgraded node writes. Counting is safe in the first
     * generation, since a restore or an accepted loss starts another. It also ends with the first id from a hash, so
     * that a subject's versions keep their order.
     */
    private void tryToNumber(Caller caller, String subject, Schema schema) {
        String hash = hashOf(schema);
        Reply text = writer.set(caller, TEXTS + hash, Json.write(schema.toString()));
        if (requireNonNull(text.generation()) == 1) {
            writer.update(
                    caller,
                    NUMBERED_CATALOG,
                    Catalog.Numbered.class,
                    stored -> view.setting(CATALOG).value() == null
                                    && find(catalog(), subject, schema).isEmpty()
                            ? Optional.of(stored.orElse(Catalog.Numbered.NONE).with(subject, hash))
                            : stored);
        }
    }

    int register(Identity client, String subject, Schema schema) {
        return add(
                client.caller(city, Origin.Via.HTTP),
                subject,
                schema,
                catalog -> SchemaPolicy.check(catalog, subject, versions(catalog, subject), schema));
    }

    private int add(Caller caller, String subject, Schema schema, Consumer<Catalog> admission) {
        if (find(catalog(), subject, schema).isEmpty()) {
            // The token's scope was checked by the HTTP port; only the product itself may write the control Set.
            Caller trusted = new Caller(caller.origin(), true, List.of());
            writer.update(trusted, CATALOG, Catalog.class, stored -> {
                Catalog own = stored.orElse(Catalog.EMPTY);
                Catalog catalog = numbered().followedBy(own);
                if (find(catalog, subject, schema).isPresent()) {
                    return stored;
                }
                admission.accept(catalog);
                String hash = store(trusted, schema);
                return Optional.of(own.with(subject, catalog.idFor(hash), hash));
            });
        }
        return find(catalog(), subject, schema).orElseThrow().id();
    }

    /** The text goes first, so that the catalog never names one that is missing. */
    private String store(Caller caller, Schema schema) {
        String hash = hashOf(schema);
        writer.update(caller, TEXTS + hash, String.class, stored -> Optional.of(schema.toString()));
        return hash;
    }

    private static String hashOf(Schema schema) {
        return HexFormat.of().formatHex(Sha256.of(schema.toString()));
    }

    @Override
    public Optional<Schema> schema(int id) {
        if (!catalog().hashes().containsKey(id)) {
            view.refresh();
        }
        Catalog catalog = catalog();
        return catalog.hashes().containsKey(id) ? Optional.of(schema(catalog, id)) : Optional.empty();
    }

    /** Picks up what other nodes have registered. */
    void refresh() {
        view.refresh();
    }

    Catalog catalog() {
        return numbered().followedBy(view.get(CATALOG, Catalog.class).orElse(Catalog.EMPTY));
    }

    private Catalog numbered() {
        return view.get(NUMBERED_CATALOG, Catalog.Numbered.class)
                .map(Catalog.Numbered::toCatalog)
                .orElse(Catalog.EMPTY);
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
                requireNonNull(catalog.hashes().get(id)),
                hash -> new Schema.Parser()
                        .parse(view.get(TEXTS + hash, String.class).orElseThrow()));
    }
}
