package dev.twinbook.projections.past;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.function.Predicate;

/** Tells from an event's Avro bytes whether it may hold a text, which is much quicker than decoding it. */
final class EventPrefilter implements Predicate<byte[]> {
    private final String wanted;

    /** Latin-1 maps each byte to one character, which lets the JDK's vectorised search run over bytes. */
    EventPrefilter(String text) {
        wanted = new String(text.getBytes(UTF_8), ISO_8859_1);
    }

    @Override
    public boolean test(byte[] event) {
        return new String(event, ISO_8859_1).contains(wanted);
    }
}
