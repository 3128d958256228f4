package dev.twinbook.client;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.ByteArrayOutputStream;
import java.util.List;

/** Takes commands to a node as one array. One thread uses it. */
public final class Courier {

    private final Nodes nodes;
    private boolean reached;

    public Courier(Nodes nodes) {
        this.nodes = nodes;
    }

    /** Whether any node has ever answered. */
    public boolean hasReached() {
        return reached;
    }

    /**
     * Makes one try, and gives each parcel its reply: {@code retry} where the answer is lost.
     *
     * @throws TwinbookException if the request is refused as a whole, say for its token
     */
    public void send(List<Parcel> parcels) {
        Response response;
        try {
            response = nodes.call("POST", "/v1/commands", array(parcels));
        } catch (TwinbookException unreachable) {
            parcels.forEach(parcel -> parcel.unanswered(String.valueOf(unreachable.getMessage())));
            return;
        }
        reached = true;
        if (response.body().isArray() && response.body().size() == parcels.size()) {
            for (int i = 0; i < parcels.size(); i++) {
                parcels.get(i).answered((ObjectNode) response.body().get(i));
            }
            if (parcels.stream().allMatch(Parcel::needsRetry)) {
                nodes.preferNext();
            }
        } else if (response.isTemporary()) {
            parcels.forEach(parcel -> parcel.unanswered(response.problem()));
        } else if (response.status() == 400 || response.status() == 413) {
            isolate(parcels, response.problem());
        } else {
            throw TwinbookException.refused(response.problem());
        }
    }

    /** One command, too deep or too large, has had the whole request refused. Halving finds it. */
    private void isolate(List<Parcel> parcels, String problem) {
        if (parcels.size() == 1) {
            parcels.get(0).refuse(problem);
            return;
        }
        List<Parcel> firstHalf = parcels.subList(0, parcels.size() / 2);
        send(firstHalf);
        if (firstHalf.stream().noneMatch(Parcel::needsRetry)) {
            send(parcels.subList(firstHalf.size(), parcels.size()));
        }
    }

    private static byte[] array(List<Parcel> parcels) {
        ByteArrayOutputStream body = new ByteArrayOutputStream();
        for (Parcel parcel : parcels) {
            body.write(body.size() == 0 ? '[' : ',');
            body.writeBytes(parcel.json());
        }
        body.write(']');
        return body.toByteArray();
    }
}
