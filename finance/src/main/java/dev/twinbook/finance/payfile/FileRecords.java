package dev.twinbook.finance.payfile;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.twinbook.finance.reconcile.source.Attachment;
import dev.twinbook.ledger.control.ControlView;
import dev.twinbook.ledger.control.ControlWriter;
import dev.twinbook.ledger.rules.Caller;
import dev.twinbook.schemas.json.Json;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToLongFunction;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/** The payment files of all channels, in the control Set. */
public record FileRecords(ControlView view, ControlWriter control) {
    private static final String FILES = "payment-file/";
    private static final String CONFIRMED = "payment-files-confirmed/";

    /** Every part has this one key, so that a node's view and a writer's state hold only the last. */
    private static final String PARTS = "attachment";

    private record Confirmation(Map<String, Long> generations) {}

    /** Oldest first. */
    List<PaymentFile> all(String channel) {
        view.refresh();
        return view.list(FILES + channel + "/", PaymentFile.class);
    }

    /** As of the view's last refresh. */
    Optional<PaymentFile> find(String channel, String id) {
        return view.get(FILES + channel + "/" + id, PaymentFile.class);
    }

    /**
     * @param from the stage that the file must have; null for a new file
     * @return whether the file is now stored as given
     */
    boolean advance(Caller caller, PaymentFile.@Nullable Stage from, PaymentFile next) {
        return control.update(
                        caller,
                        FILES + next.channel() + "/" + next.id(),
                        PaymentFile.class,
                        stored -> stored.map(PaymentFile::stage).orElse(null) == from ? Optional.of(next) : stored)
                .equals(Optional.of(next));
    }

    PaymentFile.Content store(Caller caller, byte[] xml, List<PaymentFile.Member> members) {
        ByteArrayOutputStream compressed = new ByteArrayOutputStream();
        try (GZIPOutputStream gzip = new GZIPOutputStream(compressed)) {
            gzip.write(xml);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        ToLongFunction<String> parts = part -> control.append(caller, PARTS, part);
        return new PaymentFile.Content(
                members.size(),
                members.stream().mapToLong(PaymentFile.Member::amount).sum(),
                Attachment.storeBy(compressed.toByteArray(), parts),
                Attachment.storeBy(Json.write(members).getBytes(UTF_8), parts));
    }

    byte[] load(Attachment attachment) {
        return attachment.loadBy(seq -> view.valueAt(PARTS, seq).orElse(""));
    }

    List<PaymentFile.Member> members(PaymentFile.Content content) {
        return List.of(Json.read(new String(load(content.members()), UTF_8), PaymentFile.Member[].class));
    }

    /** The Sets' generations when an operator last confirmed the channel's waiting payouts. */
    Map<String, Long> confirmed(String channel) {
        return view.get(CONFIRMED + channel, Confirmation.class)
                .map(Confirmation::generations)
                .orElse(Map.of());
    }

    void confirm(Caller caller, String channel, Map<String, Long> generations) {
        control.set(caller, CONFIRMED + channel, Json.write(new Confirmation(generations)));
    }
}
