package dev.twinbook.gateway.http;

import org.jspecify.annotations.Nullable;

/** How the callers of some paths give their token, and how they expect to be refused. */
public class ApiDialect {
    private static final String BEARER = "Bearer ";

    /** The token in an Authorization header. */
    protected @Nullable String secret(String authorization) {
        return authorization.regionMatches(true, 0, BEARER, 0, BEARER.length())
                ? authorization.substring(BEARER.length()).strip()
                : null;
    }

    protected Answer explain(Problem problem) {
        return problem.status() == 401 ? problem.document().with("www-authenticate", "Bearer") : problem.document();
    }
}
