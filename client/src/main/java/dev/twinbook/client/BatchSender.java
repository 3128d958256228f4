package dev.twinbook.client;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.ByteArrayOutputStream;
import java.util.List;

/** Takes commands to a node as one array. One thread uses it. */
public final class BatchSender {

    private final NodeConnections nodes;
    private boolean reached;

    public BatchSender(NodeConnections nodes) {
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
    public void send(List<PendingCommand> parcels) {
        Response response;
        try {
            response = nodes.call("POST", "/v1/commands", array(parcels));
        } catch (TwinbookException unreachable) {
            parcels.forEach(pending -> pending.unanswered(String.valueOf(unreachable.getMessage())));
            return;
        }
        reached = true;
        if (response.body().isArray() && response.body().size() == parcels.size()) {
            for (int i = 0; i < parcels.size(); i++) {
                parcels.get(i).answered((ObjectNode) response.body().get(i));
            }
            if (parcels.stream().allMatch(PendingCommand::needsRetry)) {
                nodes.preferNext();
            }
        } else if (response.isTemporary()) {
            parcels.forEach(pending -> pending.unanswered(response.problem()));
        } else if (response.status() == 400 || response.status() == 413) {
            isolate(parcels, response.problem());
        } else {
            throw TwinbookException.refused(response.problem());
        }
    }

    /** One command, too deep or too large, has had the whole request refused. Halving finds it. */
    private void isolate(List<PendingCommand> parcels, String problem) {
        if (parcels.size() == 1) {
            parcels.get(0).refuse(problem);
            return;
        }
        List<PendingCommand> firstHalf = parcels.subList(0, parcels.size() / 2);
        send(firstHalf);
        if (firstHalf.stream().noneMatch(PendingCommand::needsRetry)) {
            send(parcels.subList(firstHalf.size(), parcels.size()));
        }
    }

    private static byte[] array(List<PendingCommand> parcels) {
        ByteArrayOutputStream body = new ByteArrayOutputStream();
        for (PendingCommand pending : parcels) {
            body.write(body.size() == 0 ? '[' : ',');
            body.writeBytes(pending.json());
        }
        body.write(']');
        return body.toByteArray();
    }
}
