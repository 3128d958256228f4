package dev.twinbook.saga.notify;

import dev.twinbook.ledger.control.ControlView;
import dev.twinbook.ledger.control.ControlWriter;
import dev.twinbook.ledger.rules.Caller;
import java.net.URI;
import java.util.List;
import java.util.Optional;

/** The deployment's endpoints, in the control Set. Each Set's writer follows them by itself. Changes block. */
public final class Webhooks {
    private static final String PREFIX = "webhook/";
    private static final int MOST_PER_PAYEE = 10;

    private final ControlView view;
    private final AddressCheck addresses;

    public Webhooks(ControlView view, AddressCheck addresses) {
        this.view = view;
        this.addresses = addresses;
    }

    /** @throws AddressCheck.Refused with the reason */
    public Webhook add(ControlWriter control, Caller caller, String payee, String address) {
        URI url = AddressCheck.url(address);
        addresses.resolve(url);
        synchronized (this) {
            List<Webhook> siblings =
                    live().stream().filter(other -> other.payee().equals(payee)).toList();
            if (siblings.stream().anyMatch(other -> other.url().equals(url.toString()))) {
                throw new AddressCheck.Refused(
                        payee + " already has an endpoint with this URL; for a new secret, remove it first");
            }
            if (siblings.size() >= MOST_PER_PAYEE) {
                throw new AddressCheck.Refused("a payee may have " + MOST_PER_PAYEE + " endpoints");
            }
            Webhook added = Webhook.create(payee, url);
            control.update(caller, PREFIX + added.id(), Webhook.class, none -> Optional.of(added));
            return added;
        }
    }

    /** A mark stays, since a writer cannot tell a missing endpoint from one that its city has yet to copy. */
    public void remove(ControlWriter control, Caller caller, String id) {
        control.update(caller, PREFIX + id, Webhook.class, stored -> stored.map(Webhook::asRemoved));
    }

    /** With every change that has reached this city. */
    public List<Webhook> live() {
        view.refresh();
        return known().stream().filter(Webhook::live).toList();
    }

    public Optional<Webhook> find(String id) {
        view.refresh();
        return view.get(PREFIX + id, Webhook.class).filter(Webhook::live);
    }

    /** The removed ones too. It never waits. */
    List<Webhook> known() {
        return view.list(PREFIX, Webhook.class);
    }

    void onChange(Runnable listener) {
        view.onChange(listener);
    }

    AddressCheck addresses() {
        return addresses;
    }
}
