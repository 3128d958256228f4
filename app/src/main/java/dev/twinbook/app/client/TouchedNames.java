package dev.twinbook.app.client;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.twinbook.schemas.command.CommandLimits;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** The names that a line acts on, as it spells them. What it does not give is empty. */
final class TouchedNames {
    String type = "";
    String order = "";
    String account = "";
    String payer = "";
    boolean byChannel;
    final List<String> from = new ArrayList<>(1);
    final List<String> to = new ArrayList<>(1);

    final List<TouchedNames> members = new ArrayList<>(0);

    /** Takes the value that the parser is at, up to its end. */
    void read(String field, JsonParser in) throws IOException {
        if (in.currentToken() == JsonToken.VALUE_STRING) {
            readText(field, in);
        } else if (field.equals("legs") && in.currentToken() == JsonToken.START_ARRAY) {
            while (in.nextToken() != JsonToken.END_ARRAY) {
                readObject(in);
            }
        } else if (field.equals("commands") && in.currentToken() == JsonToken.START_ARRAY) {
            while (in.nextToken() != JsonToken.END_ARRAY) {
                TouchedNames member = new TouchedNames();
                member.readObject(in);
                if (members.size() < CommandLimits.BATCH_COMMANDS) {
                    members.add(member);
                }
            }
        } else {
            in.skipChildren();
        }
    }

    private void readObject(JsonParser in) throws IOException {
        if (in.currentToken() != JsonToken.START_OBJECT) {
            in.skipChildren();
            return;
        }
        for (String field = in.nextFieldName(); field != null; field = in.nextFieldName()) {
            in.nextToken();
            // The last source may be a channel.
            byChannel |= field.equals("sources");
            read(field, in);
        }
    }

    private void readText(String field, JsonParser in) throws IOException {
        switch (field) {
            case "type" -> type = in.getText();
            case "order" -> order = in.getText();
            case "account" -> account = in.getText();
            case "payer" -> payer = in.getText();
            case "channel" -> byChannel = true;
            case "from" -> from.add(in.getText());
            case "to" -> to.add(in.getText());
            default -> {}
        }
    }
}
