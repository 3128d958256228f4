package dev.twinbook.client;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.ByteArrayOutputStream;
import java.util.List;
import java.util.function.Consumer;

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
     * Makes one try, and gives each command its reply: {@code retry} where the answer is lost.
     *
     * @throws TwinbookException if the request is refused as a whole, say for its token
     */
    public void send(List<PendingCommand> commands) {
        post("/v1/commands", commands, problem -> isolate(commands, problem));
    }

    /** Like {@link #send}, but nothing is stored. The commands are never split, since later ones must see earlier ones. */
    public void dryRun(List<PendingCommand> commands) {
        post("/v1/commands/dry-run", commands, problem -> {
            throw TwinbookException.refused(problem);
        });
    }

    private void post(String path, List<PendingCommand> commands, Consumer<String> ifUnreadable) {
        Response response;
        try {
            response = nodes.call("POST", path, array(commands));
        } catch (TwinbookException unreachable) {
            commands.forEach(pending -> pending.unanswered(String.valueOf(unreachable.getMessage())));
            return;
        }
        reached = true;
        if (response.body().isArray() && response.body().size() == commands.size()) {
            for (int i = 0; i < commands.size(); i++) {
                commands.get(i).answered((ObjectNode) response.body().get(i));
            }
            if (commands.stream().allMatch(PendingCommand::needsRetry)) {
                nodes.preferNext();
            }
        } else if (response.isTemporary()) {
            commands.forEach(pending -> pending.unanswered(response.problem()));
        } else if (response.status() == 400 || response.status() == 413) {
            ifUnreadable.accept(response.problem());
        } else {
            throw TwinbookException.refused(response.problem());
        }
    }

    /** One command, too deep or too large, has had the whole request refused. Halving finds it. */
    private void isolate(List<PendingCommand> commands, String problem) {
        if (commands.size() == 1) {
            commands.get(0).refuse(problem);
            return;
        }
        List<PendingCommand> firstHalf = commands.subList(0, commands.size() / 2);
        send(firstHalf);
        if (firstHalf.stream().noneMatch(PendingCommand::needsRetry)) {
            send(commands.subList(firstHalf.size(), commands.size()));
        }
    }

    private static byte[] array(List<PendingCommand> commands) {
        ByteArrayOutputStream body = new ByteArrayOutputStream();
        for (PendingCommand pending : commands) {
            body.write(body.size() == 0 ? '[' : ',');
            body.writeBytes(pending.json());
        }
        body.write(']');
        return body.toByteArray();
    }
}
