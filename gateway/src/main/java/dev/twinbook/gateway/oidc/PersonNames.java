package dev.twinbook.gateway.oidc;

import com.nimbusds.jwt.JWTClaimsSet;
import dev.twinbook.gateway.access.Tokens;
import dev.twinbook.ledger.control.ControlView;
import dev.twinbook.ledger.control.ControlWriter;
import dev.twinbook.ledger.rules.Caller;
import java.net.URI;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Gives each person the name that events record. Only a token's subject is stable and unique, but it is seldom readable.
 * So the control Set ties a readable name to the subject when it is first seen, for good.
 */
public record PersonNames(ControlView view, ControlWriter control, Caller system) {
    private static final String NAME_OF_SUBJECT = "people/name-of/";
    private static final String SUBJECT_OF_NAME = "people/subject-of/";
    private static final int MAX_LENGTH = 96;

    /** Blocks, and needs the control Set's writer, only for someone new. */
    String of(JWTClaimsSet claims) {
        String subject = Tokens.hash(claims.getIssuer() + " " + claims.getSubject());
        return view.get(NAME_OF_SUBJECT + subject, String.class)
                .orElseGet(() -> setOnce(NAME_OF_SUBJECT + subject, reserve(readable(claims), subject)));
    }

    private String reserve(String wanted, String subject) {
        String name = wanted;
        for (int number = 2; !setOnce(SUBJECT_OF_NAME + name, subject).equals(subject); number++) {
            name = wanted + "~" + number;
        }
        return name;
    }

    /** @return the value that stands */
    private String setOnce(String key, String value) {
        return control.update(system, key, String.class, stored -> stored.or(() -> Optional.of(value)))
                .orElseThrow();
    }

    /** In ASCII, so that no name looks like another. */
    static String readable(JWTClaimsSet claims) {
        boolean isUnverified = String.valueOf(claims.getClaim("email_verified")).equals("false");
        String email = isUnverified ? "" : text(claims, "email");
        String given = Stream.of(email, text(claims, "preferred_username"), text(claims, "upn"))
                .filter(name -> !name.isBlank())
                .findFirst()
                .orElse(claims.getSubject());
        String name = given.strip().toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9_.+@-]|^[.+@-]", "_");
        name = name.substring(0, Math.min(name.length(), MAX_LENGTH));
        return name.contains(Caller.PERSON_MARK)
                ? name
                : name
                        + Caller.PERSON_MARK
                        + Objects.toString(URI.create(claims.getIssuer()).getHost(), "provider");
    }

    private static String text(JWTClaimsSet claims, String name) {
        return claims.getClaim(name) instanceof String text ? text : "";
    }
}
