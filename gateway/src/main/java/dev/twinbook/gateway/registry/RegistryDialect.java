package dev.twinbook.gateway.registry;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.twinbook.gateway.http.Answer;
import dev.twinbook.gateway.http.ApiDialect;
import dev.twinbook.gateway.http.Problem;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/** Registry clients give the token as the Basic password, and read errors of Confluent's shape. */
final class RegistryDialect extends ApiDialect {
    private static final String BASIC = "Basic ";

    @Override
    protected @Nullable String secret(String authorization) {
        if (!authorization.regionMatches(true, 0, BASIC, 0, BASIC.length())) {
            return super.secret(authorization);
        }
        try {
            String login = new String(
                    Base64.getDecoder()
                            .decode(authorization.substring(BASIC.length()).strip()),
                    UTF_8);
            return login.substring(login.indexOf(':') + 1);
        } catch (IllegalArgumentException e) {
            return null;
        }
    }

    @Override
    protected Answer explain(Problem problem) {
        if (problem.status() == 401) {
            return new RegistryError(401, "send a known token as the Basic password, with any user name")
                    .answer()
                    .with("www-authenticate", "Basic realm=\"registry\"");
        }
        return new RegistryError(problem.status(), problem.getMessage()).answer();
    }
}
