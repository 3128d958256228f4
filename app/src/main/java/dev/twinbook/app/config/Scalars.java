package dev.twinbook.app.config;

import dev.twinbook.saga.notify.IpRange;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Turns a value's text into the type that its key has. YAML's own guess is ignored, so 007 stays a password. */
final class Scalars {
    private static final Pattern VARIABLE = Pattern.compile("\\$(\\$?)\\{(\\w+)(?::-([^}]*))?}");
    private static final int LARGEST_FILE_BYTES = 64 << 10;

    private static final Duration CENTURY = Duration.ofDays(36_525);

    private record Form(String expected, Function<String, Object> parse) {}

    private final Map<String, String> environment;
    private final Map<Class<?>, Form> forms;

    Scalars(Path file, Map<String, String> environment) {
        this.environment = environment;
        Form wholeNumber = new Form("a whole number", Integer::valueOf);
        this.forms = Map.ofEntries(
                Map.entry(String.class, new Form("text", text -> text)),
                Map.entry(Secret.class, new Form("text", Secret::new)),
                Map.entry(int.class, wholeNumber),
                Map.entry(Integer.class, wholeNumber),
                Map.entry(Long.class, new Form("a whole number", Long::valueOf)),
                Map.entry(boolean.class, oneOf(List.of(true, false))),
                Map.entry(Boolean.class, oneOf(List.of(true, false))),
                Map.entry(Address.class, new Form("host:port", Address::parse)),
                Map.entry(IpRange.class, new Form("an IP address, or a network such as 10.1.0.0/16", IpRange::parse)),
                Map.entry(URI.class, new Form("a URL", URI::create)),
                Map.entry(
                        Duration.class,
                        new Form("an ISO 8601 duration such as PT15M, of at most 100 years", Scalars::duration)),
                Map.entry(ZoneId.class, new Form("a time zone such as Asia/Shanghai", ZoneId::of)),
                Map.entry(Path.class, new Form("a path", file.toAbsolutePath()::resolveSibling)));
    }

    boolean reads(Class<?> type) {
        return type.isEnum() || forms.containsKey(type);
    }

    /** @throws IllegalArgumentException with words that can follow the key's name */
    Object read(String text, Class<?> type) {
        String expanded = VARIABLE.matcher(text)
                .replaceAll(found -> Matcher.quoteReplacement(
                        found.group(1).isEmpty()
                                ? variable(found.group(2), found.group(3))
                                : found.group().substring(1)));
        if (expanded.isEmpty()) {
            throw new IllegalArgumentException("is empty");
        }
        Form form = forms.containsKey(type) ? forms.get(type) : oneOf(Arrays.asList(type.getEnumConstants()));
        try {
            return form.parse().apply(expanded);
        } catch (IllegalArgumentException | DateTimeException e) {
            throw new IllegalArgumentException("must be " + form.expected(), e);
        }
    }

    /** A longer one would overflow where it is counted in nanoseconds. */
    private static Duration duration(String text) {
        Duration duration = Duration.parse(text);
        if (duration.compareTo(CENTURY) > 0 || duration.compareTo(CENTURY.negated()) < 0) {
            throw new IllegalArgumentException("too long");
        }
        return duration;
    }

    private String variable(String name, @Nullable String fallback) {
        String value = environment.getOrDefault(name, "");
        String file = environment.getOrDefault(name + "_FILE", "");
        if (!file.isEmpty()) {
            if (!value.isEmpty()) {
                throw new IllegalArgumentException(
                        "needs only one of the variables " + name + " and " + name + "_FILE");
            }
            return contents(name + "_FILE", file);
        }
        if (value.isEmpty() && fallback != null) {
            return fallback;
        }
        if (!environment.containsKey(name)) {
            throw new IllegalArgumentException("needs the environment variable " + name + ", which is not set");
        }
        return value;
    }

    /** Without what editors add: a byte order mark, and the end of the line. The path may be a misplaced secret. */
    private static String contents(String variable, String file) {
        try (InputStream in = Files.newInputStream(Path.of(file))) {
            byte[] bytes = in.readNBytes(LARGEST_FILE_BYTES + 1);
            String text = new String(bytes, StandardCharsets.UTF_8);
            if (bytes.length > LARGEST_FILE_BYTES || text.contains("\0") || text.contains("\uFFFD")) {
                throw new IllegalArgumentException("needs " + variable + " to name a file of UTF-8 text, up to 64 KiB");
            }
            return text.replaceAll("\\A\uFEFF|[\r\n]+\\z", "");
        } catch (IOException e) {
            throw new IllegalArgumentException("needs the file that " + variable + " names, which cannot be read", e);
        }
    }

    private static Form oneOf(List<?> choices) {
        return new Form(
                "one of " + choices.toString().toLowerCase(Locale.ROOT),
                text -> choices.stream()
                        .filter(choice -> choice.toString().equalsIgnoreCase(text))
                        .findFirst()
                        .orElseThrow(IllegalArgumentException::new));
    }
}
