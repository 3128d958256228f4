package dev.twinbook.finance.table;

import java.text.Normalizer;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Compares headings and labels whatever their letter case, width, spacing and punctuation. */
public final class HeadingKeys {
    private HeadingKeys() {}

    /** With full-width and other compatibility characters in their ordinary form. */
    public static String plain(String text) {
        return Normalizer.normalize(text, Normalizer.Form.NFKC).strip();
    }

    /** Only the letters and digits, in lower case. */
    public static String key(String text) {
        String plain = plain(text).toLowerCase(Locale.ROOT);
        StringBuilder key = new StringBuilder(plain.length());
        for (int i = 0; i < plain.length(); i++) {
            if (Character.isLetterOrDigit(plain.charAt(i))) {
                key.append(plain.charAt(i));
            }
        }
        return key.toString();
    }

    public static boolean hasDigit(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (Character.isDigit(text.charAt(i))) {
                return true;
            }
        }
        return false;
    }

    public static List<String> list(String spaced) {
        return List.of(spaced.strip().split("\\s+"));
    }

    /** From pairs of a meaning and its words, each word's meaning. */
    public static Map<String, String> table(String... pairs) {
        Map<String, String> meanings = new HashMap<>();
        for (int i = 0; i < pairs.length; i += 2) {
            for (String word : list(pairs[i + 1])) {
                meanings.put(word, pairs[i]);
            }
        }
        return Map.copyOf(meanings);
    }
}
