package dev.twinbook.schemas.event;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** About how many characters the parts of an event hold that can be large. A limit on their sum bounds memory. */
public final class TextLength {
    /** A page of a list ends once it has this much. */
    public static final int OF_A_PAGE = 4 << 20;

    /** A part, a fee or an entry takes this much beside its names. */
    private static final int OF_AN_ITEM = 32;

    private TextLength() {}

    public static long of(@Nullable Map<String, String> metadata) {
        long length = 0;
        if (metadata != null) {
            for (Map.Entry<String, String> note : metadata.entrySet()) {
                length += characters(note.getKey()) + characters(note.getValue());
            }
        }
        return length;
    }

    private static int characters(String text) {
        return text.codePointCount(0, text.length());
    }

    public static long of(Order order) {
        long length = of(order.terms().metadata());
        if (order.parts() != null) {
            for (OrderPart part : order.parts()) {
                length += OF_AN_ITEM + part.part().length() + part.payee().length();
                for (Fee fee : part.fees()) {
                    length += OF_AN_ITEM + fee.to().length();
                }
            }
        }
        return length;
    }

    public static long of(Approval approval) {
        return of(approval.metadata())
                + approval.action().length()
                + approval.entries().stream()
                        .mapToLong(entry -> OF_AN_ITEM + entry.account().length())
                        .sum();
    }
}
