package dev.twinbook.app.config;

import dev.twinbook.saga.notify.Network;
import java.net.URI;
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

/** Turns a value's text into the type that its key has. YAML's own guess is ignored, so 007 stays a password. */
final class Scalars {
    private static final Pattern VARIABLE = Pattern.compile("\\$(\\$?)\\{(\\w+)}");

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
                Map.entry(Network.class, new Form("an IP address, or a network such as 10.1.0.0/16", Network::parse)),
                Map.entry(URI.class, new Form("a URL", URI::create)),
                Map.entry(Duration.class, new Form("an ISO 8601 duration such as PT15M", Duration::parse)),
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
                                ? variable(found.group(2))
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

    private String variable(String name) {
        String value = environment.get(name);
        if (value == null) {
            throw new IllegalArgumentException("needs the environment variable " + name + ", which is not set");
        }
        return value;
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
