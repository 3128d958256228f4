package dev.twinbook.projections.store;

import dev.twinbook.schemas.event.Account;
import dev.twinbook.schemas.event.Document;
import dev.twinbook.schemas.event.Event;
import dev.twinbook.schemas.event.Hold;
import dev.twinbook.schemas.event.Order;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;

/** The last snapshot of everything that a run of events changed. */
public final class LatestSnapshots {
    private final Map<String, Account> accounts = new HashMap<>();
    private final Map<String, Order> orders = new HashMap<>();
    private final Map<String, Hold> holds = new HashMap<>();
    private final Map<String, Document> documents = new HashMap<>();

    /** @return whether it may take more memory now */
    public boolean add(Event event) {
        int before = size();
        if (event.document() != null) {
            documents.put(event.document().document(), event.document());
        }
        for (Account account : event.accounts()) {
            accounts.put(account.account(), account);
        }
        if (event.order() != null) {
            orders.put(event.order().order(), event.order());
        }
        if (event.hold() != null) {
            holds.put(event.hold().hold(), event.hold());
        }
        return size() > before || event.document() != null;
    }

    private int size() {
        return accounts.size() + orders.size() + holds.size();
    }

    public Collection<Account> accounts() {
        return accounts.values();
    }

    public Collection<Order> orders() {
        return orders.values();
    }

    public Collection<Hold> holds() {
        return holds.values();
    }

    /** With their content. */
    public Collection<Document> documents() {
        return documents.values();
    }
}
