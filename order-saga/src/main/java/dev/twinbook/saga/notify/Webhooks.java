package dev.twinbook.saga.notify;

import dev.twinbook.ledger.control.ControlView;
import dev.twinbook.ledger.control.ControlWriter;
import dev.twinbook.ledger.rules.Caller;
import dev.twinbook.ledger.rules.NotifiedPrefixes;
import dev.twinbook.runtime.time.LedgerClock;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The deployment's endpoints, in the control Set. Each Set's writer follows them by itself. Changes block. */
public final class Webhooks {
    /** An endpoint with its new secret, which is shown this once. */
    public record Issued(Webhook webhook, String secret) {}

    private static final String PREFIX = "webhook/";
    private static final int MAX_PER_PAYEE = 10;
    /** Each transfer is compared with each prefix. */
    private static final int MAX_OF_PREFIXES = 100;

    private static final int MAX_PREVIOUS_SECRETS = 10;

    private final ControlView view;
    private final AddressCheck addresses;
    private final SecretCipher cipher;

    public Webhooks(ControlView view, AddressCheck addresses, SecretCipher cipher) {
        this.view = view;
        this.addresses = addresses;
        this.cipher = cipher;
    }

    /** @throws AddressCheck.Refused with the reason */
    public Issued add(
            ControlWriter control, Caller caller, String payee, String address, @Nullable Integer maxInFlight) {
        URI url = AddressCheck.url(address);
        addresses.requireTls(url, addresses.resolve(url));
        synchronized (this) {
            List<Webhook> siblings =
                    live().stream().filter(other -> other.payee().equals(payee)).toList();
            if (siblings.stream().anyMatch(other -> other.url().equals(url.toString()))) {
                throw new AddressCheck.Refused(
                        payee + " already has an endpoint with this URL; for a new secret, rotate it");
            }
            if (siblings.size() >= MAX_PER_PAYEE) {
                throw new AddressCheck.Refused("a payee may have " + MAX_PER_PAYEE + " endpoints");
            }
            if (NotifiedPrefixes.prefixOf(payee) != null
                    && live().stream().filter(other -> other.prefix() != null).count() >= MAX_OF_PREFIXES) {
                throw new AddressCheck.Refused("there may be " + MAX_OF_PREFIXES + " endpoints with a prefix");
            }
            String secret = WebhookSigner.newSecret();
            Webhook added = Webhook.create(payee, url, secret, cipher, maxInFlight);
            control.update(caller, PREFIX + added.id(), Webhook.class, none -> Optional.of(added));
            return new Issued(added, secret);
        }
    }

    /**
     * Gives an endpoint a new secret.
     *
     * @param overlap how long its earlier secrets sign too, at most
     * @return empty if there is no such endpoint
     * @throws AddressCheck.Refused with the reason
     */
    public Optional<Issued> rotate(ControlWriter control, Caller caller, String id, Duration overlap) {
        String secret = WebhookSigner.newSecret();
        String encrypted = cipher.encrypt(id, secret);
        return control.update(
                        caller,
                        PREFIX + id,
                        Webhook.class,
                        stored -> stored.map(old -> old.live() ? rotated(old, encrypted, overlap) : old))
                .filter(Webhook::live)
                .map(webhook -> new Issued(webhook, secret));
    }

    private static Webhook rotated(Webhook old, String encrypted, Duration overlap) {
        Instant now = LedgerClock.nowInMillis();
        Webhook rotated = old.rotated(encrypted, now, now.plus(overlap));
        if (rotated.previousAt(now).size() > MAX_PREVIOUS_SECRETS) {
            throw new AddressCheck.Refused(MAX_PREVIOUS_SECRETS + " earlier secrets of " + old.id()
                    + " still sign; an overlap of PT0S ends them");
        }
        return rotated;
    }

    /** After a change of the configuration, lets its key decrypt all that this node's earlier keys can. */
    void encryptWithCurrentKey(ControlWriter control, Caller caller) {
        for (Webhook webhook : known()) {
            if (!withCurrentKey(webhook).equals(webhook)) {
                control.update(
                        caller, PREFIX + webhook.id(), Webhook.class, stored -> stored.map(this::withCurrentKey));
            }
        }
    }

    private Webhook withCurrentKey(Webhook webhook) {
        return webhook.withEachSecret(stored -> cipher.withCurrentKey(webhook.id(), stored));
    }

    public SecretState secretState(Webhook webhook) {
        if (!SecretCipher.isEncrypted(webhook.secret())) {
            return SecretState.UNENCRYPTED;
        }
        return cipher.decrypt(webhook.id(), webhook.secret()).isPresent()
                ? SecretState.ENCRYPTED
                : SecretState.KEY_MISSING;
    }

    /** Empty if the endpoint is gone, or its secret's key is missing. It never waits for a server. */
    Optional<WebhookSigner> signer(String id, Instant now) {
        return view.get(PREFIX + id, Webhook.class)
                .filter(Webhook::live)
                .flatMap(webhook -> cipher.decrypt(id, webhook.secret()).map(secret -> {
                    List<String> secrets = new ArrayList<>(List.of(secret));
                    webhook.previousAt(now)
                            .forEach(old -> cipher.decrypt(id, old.secret()).ifPresent(secrets::add));
                    return new WebhookSigner(secrets);
                }));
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
