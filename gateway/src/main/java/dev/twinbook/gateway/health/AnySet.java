package dev.twinbook.gateway.health;

import dev.twinbook.ledger.command.InvalidException;
import dev.twinbook.ledger.control.ControlView;
import dev.twinbook.ledger.control.ControlWriter;
import dev.twinbook.ledger.rules.Caller;
import dev.twinbook.schemas.Sha256;
import dev.twinbook.schemas.command.CommandMessage;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import org.apache.avro.generic.GenericRecord;
import org.jspecify.annotations.Nullable;

/** Knows the merchants of several Sets, and proposes a healthy Set for each {@code order@any}. */
public final class AnySet {
    /** An admin's declaration that the accounts of this name in these Sets belong to one merchant. */
    public record Merchant(String name, List<String> sets) {}

    /** The Sets that may hold orders of a merchant from version 0.1.0, which stored no votes. */
    private record Unvoted(List<String> sets) {}

    private static final String PREFIX = "merchant.";
    private static final String UNVOTED_PREFIX = "unvoted-orders/";
    static final String ANY = "@any";

    private final ControlView view;
    private final ToIntFunction<String> percents;
    private volatile Map<String, Merchant> merchants = Map.of();

    /** @param percents the share of its orders that a Set may take; below zero if this node finds it sick */
    public AnySet(ControlView view, ToIntFunction<String> percents) {
        this.view = view;
        this.percents = percents;
        view.onChange(() -> merchants = view.list(PREFIX, Merchant.class).stream()
                .collect(Collectors.toMap(Merchant::name, merchant -> merchant)));
    }

    /** Null unless the message is a {@code create_order} for {@code @any}. */
    public @Nullable AnyOrder orderIn(CommandMessage message) throws InvalidException {
        GenericRecord fields = message.fields();
        String order = Objects.toString(fields.get("order"), "");
        if (!order.endsWith(ANY)
                || !Objects.toString(fields.get("type"), "").equals("create_order")
                || message.fault() != null) {
            return null;
        }
        List<Merchant> payees = new ArrayList<>();
        for (GenericRecord part : AnyOrder.partsOf(fields)) {
            payees.add(merchantOf(Objects.toString(part.get("payee"), "")));
        }
        List<String> sets = new ArrayList<>(payees.get(0).sets());
        payees.forEach(payee -> sets.retainAll(payee.sets()));
        if (sets.isEmpty()) {
            throw new InvalidException("parts", "must have payees that share a Set");
        }
        return new AnyOrder(message, bare(order), payees, choose(bare(order), sets, percents));
    }

    private Merchant merchantOf(String payee) throws InvalidException {
        if (!payee.endsWith(ANY)) {
            throw new InvalidException("payee", "must end in @any, as order does");
        }
        Merchant merchant = merchants.get(bare(payee));
        if (merchant == null) {
            throw new InvalidException(
                    "payee", "is no merchant of several Sets; an admin declares one with twinbook merchants add");
        }
        return merchant;
    }

    List<String> unvotedSets(Merchant merchant) {
        return view.get(UNVOTED_PREFIX + merchant.name(), Unvoted.class)
                .map(Unvoted::sets)
                .orElse(merchant.sets());
    }

    boolean isSick(String set) {
        return percents.applyAsInt(set) < 0;
    }

    static String bare(String name) {
        return name.substring(0, name.length() - ANY.length());
    }

    /** Each order ranks the Sets by a hash, the same on every node, and takes the first that has room for it. */
    static String choose(String order, List<String> sets, ToIntFunction<String> percents) {
        Comparator<String> byRoom = Comparator.comparing(set -> {
            int percent = percents.applyAsInt(set);
            return Math.floorMod(hash(order, set), 100) < percent ? 2 : Integer.signum(percent);
        });
        return Collections.max(sets, byRoom.thenComparingLong(set -> hash(order, set)));
    }

    private static long hash(String order, String set) {
        return ByteBuffer.wrap(Sha256.of(order + "@" + set)).getLong();
    }

    /** Blocks until the control Set has stored the merchant. An empty list of Sets removes the merchant. */
    public void declare(ControlWriter control, Caller caller, Merchant merchant) {
        control.update(
                caller,
                UNVOTED_PREFIX + merchant.name(),
                Unvoted.class,
                old -> old.or(() -> Optional.of(new Unvoted(view.get(PREFIX + merchant.name(), Merchant.class)
                        .map(Merchant::sets)
                        .orElse(List.of())))));
        control.update(
                caller,
                PREFIX + merchant.name(),
                Merchant.class,
                old -> Optional.of(merchant).filter(wanted -> !wanted.sets().isEmpty()));
    }

    public List<Merchant> merchants() {
        return List.copyOf(new TreeMap<>(merchants).values());
    }
}
