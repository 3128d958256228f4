package dev.twinbook.app.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Damaged copies of sound inputs, the same for each seed. Bytes are held as Latin-1 text, which is easier to cut. */
final class Mutations {
    private static final Pattern WORD = Pattern.compile("[\\w.\\x80-\\xff]+");
    private static final List<String> AWKWARD = Stream.concat(
                    Stream.of(
                                    ("0 -1 - . , 00 99 2147483648 9223372036854775807 -9223372036854775808 92233720368547758.07 "
                                                    + "99999999999999999999 1e999999999 1e-999999999 null true \" ' \\ \\u0000 \\ud800 "
                                                    + "[ ] { } [] {} < > &#0; &a *a !!x ${X} % @ : ; | # ` \0 \n \r \t \uFEFF ١٢ １ 😀 "
                                                    + "PT0S -PT1S P9999999999999D 0000-00-00 9999-12-31 +999999999-12-31")
                                            .split(" ", -1))
                            .map(text -> new String(text.getBytes(UTF_8), ISO_8859_1)),
                    // Nothing, a blank, and the largest lengths: as 32 bits, and as Avro's 32 and 64.
                    Stream.of("", " ", "\177\377\377\377", "\376\377\377\377\017", "\376" + "\377".repeat(8) + "\001"))
            .toList();

    private final Random random;
    private final List<String> sound;

    Mutations(long seed, List<byte[]> sound) {
        this.random = new Random(seed);
        this.sound = sound.stream().map(bytes -> new String(bytes, ISO_8859_1)).toList();
    }

    byte[] next() {
        String input = any(sound);
        for (int changes = random.nextBoolean() ? 1 : 1 + random.nextInt(4); changes > 0; changes--) {
            input = change(input);
        }
        return input.getBytes(ISO_8859_1);
    }

    private String change(String input) {
        int start = random.nextInt(input.length() + 1);
        int end = Math.min(input.length(), start + 1 + random.nextInt(1 << random.nextInt(6)));
        String before = input.substring(0, start);
        String part = input.substring(start, end);
        String after = input.substring(end);
        String awkward = any(AWKWARD);
        return switch (random.nextInt(12)) {
            case 0 -> before;
            case 1 -> before + after;
            case 2 -> before + part.repeat(2 << random.nextInt(11)) + after;
            case 3 -> before + awkward + part + after;
            case 4 -> overwrite(input, start, awkward);
            case 5, 6 -> overwrite(input, start, String.valueOf((char) random.nextInt(256)));
            case 7 -> before + tailOf(any(sound));
            case 8 -> replaceWord(input, start, wordAt(any(sound)));
            default -> replaceWord(input, start, awkward);
        };
    }

    private static String overwrite(String input, int at, String text) {
        return input.substring(0, at) + text + input.substring(Math.min(input.length(), at + text.length()));
    }

    private static String replaceWord(String input, int near, String text) {
        return WORD.matcher(input)
                .results()
                .filter(word -> word.end() > near)
                .findFirst()
                .map(word -> input.substring(0, word.start()) + text + input.substring(word.end()))
                .orElse(input + text);
    }

    private String tailOf(String input) {
        return input.substring(random.nextInt(input.length()));
    }

    private String wordAt(String input) {
        return WORD.matcher(tailOf(input))
                .results()
                .skip(1)
                .findFirst()
                .map(MatchResult::group)
                .orElse("");
    }

    private String any(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
