package dev.twinbook.app.cli.recovery;

import com.fasterxml.jackson.databind.JsonNode;
import dev.twinbook.app.cli.common.PlainText;

/** One of the audit's findings, for people. */
final class FindingText {
    private FindingText() {}

    static String of(JsonNode finding) {
        StringBuilder text = new StringBuilder("%s: %s, in the %s (Set %s, city %s)%s"
                .formatted(
                        field(finding, "kind"),
                        field(finding, "subject"),
                        field(finding, "copy"),
                        field(finding, "set"),
                        field(finding, "city"),
                        finding.path("mended").asBoolean() ? ": mended" : ""));
        for (JsonNode differing : finding.path("fields")) {
            text.append("\n    %s: found %s, expected %s"
                    .formatted(field(differing, "field"), field(differing, "found"), field(differing, "expected")));
        }
        if (!finding.path("fields").isEmpty()) {
            return text.toString();
        }
        if (finding.has("before")) {
            text.append("\n    found     ").append(field(finding, "before"));
        }
        if (finding.has("after")) {
            text.append("\n    expected  ").append(field(finding, "after"));
        }
        return text.toString();
    }

    private static String field(JsonNode finding, String name) {
        return PlainText.printable(finding.path(name).asText("nothing"));
    }
}
