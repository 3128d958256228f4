package dev.twinbook.client;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;

/** An HTTP response with any status. A body that is not JSON is a missing node. */
public record Response(int status, JsonNode body) {
    static final ObjectMapper JSON = new ObjectMapper();

    public static Response of(HttpURLConnection http) throws IOException {
        int status = http.getResponseCode();
        try (InputStream in = status < 400 ? http.getInputStream() : http.getErrorStream()) {
            boolean json = in != null && String.valueOf(http.getContentType()).contains("json");
            if (status == 200 && !json) {
                throw new IOException("its answer is not JSON");
            }
            return new Response(status, json ? JSON.readTree(in) : JSON.missingNode());
        }
    }

    public boolean isTemporary() {
        return status == 429 || status >= 500;
    }

    public String problem() {
        return body.path("detail").asText(body.path("title").asText("the answer was HTTP " + status));
    }
}
