package dev.twinbook.gateway.api;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.twinbook.gateway.http.Call;
import dev.twinbook.ledger.rules.Caller;
import dev.twinbook.ledger.rules.StateTable;
import dev.twinbook.schemas.EnumNames;
import dev.twinbook.schemas.event.Order;
import dev.twinbook.schemas.event.TextLength;
import dev.twinbook.schemas.json.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Shows the orders that the tables listed. A row holds only a part of its order, so each is read as a single one is. */
final class OrderList {
    /** @param covered how many of the listed orders the page has dealt with */
    record Shown(List<JsonNode> views, int covered) {}

    private static final Set<String> ACCOUNT_FIELDS = Set.of("payee", "payer", "account", "to");

    /** A row does not tell how large its basket is, so only this many are read before their size is known. */
    private static final int READS_AT_ONCE = 100;

    private final Lookup lookup;
    private final Call call;
    private final ReadAuthorizer reader;
    private final @Nullable String state;
    private final @Nullable String payer;
    private final List<JsonNode> views = new ArrayList<>();
    private int covered;
    private long length;

    /** An order that has left the state or the payer since the tables listed it is left out. */
    OrderList(Lookup lookup, Call call, @Nullable String state, @Nullable String payer) {
        this.lookup = lookup;
        this.call = call;
        this.reader = ReadAuthorizer.of(call, lookup.books());
        this.state = state;
        this.payer = payer;
    }

    CompletableFuture<Shown> show(List<String> names) {
        if (covered == names.size() || isFull()) {
            return CompletableFuture.completedFuture(new Shown(views, covered));
        }
        List<CompletableFuture<Optional<Order>>> reads = names.stream()
                .skip(covered)
                .limit(READS_AT_ONCE)
                .map(name -> lookup.read(call, StateTable.ORDERS, name, 0))
                .toList();
        return CompletableFuture.allOf(reads.toArray(CompletableFuture<?>[]::new))
                .thenComposeAsync(
                        done -> {
                            for (int i = 0; i < reads.size() && !isFull(); i++) {
                                add(reads.get(i).join());
                            }
                            return show(names);
                        },
                        call.loop());
    }

    private boolean isFull() {
        return length >= TextLength.OF_A_PAGE;
    }

    private void add(Optional<Order> read) {
        covered++;
        read.filter(reader::sees)
                .map(reader::visible)
                .filter(order -> state == null || state.equals(EnumNames.of(order.state())))
                .filter(order -> payer == null || order.anyPayerMatches(payer::equals))
                .ifPresent(order -> {
                    length += TextLength.of(order);
                    views.add(view(order, reader.caller()));
                });
    }

    private JsonNode view(Order order, Caller reader) {
        JsonNode view =
                Json.MAPPER.valueToTree(OrderView.of(order, lookup.books().currencies()));
        removeOthersAccounts(view, reader);
        return view;
    }

    private static void removeOthersAccounts(JsonNode view, Caller reader) {
        if (view instanceof ObjectNode object) {
            ACCOUNT_FIELDS.stream()
                    .filter(field -> object.hasNonNull(field)
                            && !reader.covers(object.get(field).asText()))
                    .forEach(object::remove);
        }
        // Accounts are also named in lists of objects, and never in the metadata.
        view.valueStream()
                .filter(JsonNode::isArray)
                .flatMap(JsonNode::valueStream)
                .forEach(item -> removeOthersAccounts(item, reader));
    }
}
