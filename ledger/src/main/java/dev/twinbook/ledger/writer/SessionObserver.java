package dev.twinbook.ledger.writer;

import dev.twinbook.ledger.rules.Command;
import dev.twinbook.schemas.event.Event;
import java.util.List;
import java.util.stream.Stream;

/** Is told when this node begins and ends a session as a Set's writer. It is called on the writer's thread, so it must be quick, and never on replay. */
public interface SessionObserver {
    SessionObserver NONE = writer -> stepEvents -> {};

    /** This node has begun to write a Set. What is already open is found by {@link SetWriter#query}. */
    Listener opened(SetWriter writer);

    default SessionObserver and(SessionObserver other) {
        return writer -> {
            Listener first = opened(writer);
            Listener second = other.opened(writer);
            return new Listener() {
                @Override
                public List<Command> firstCommands() {
                    return Stream.concat(first.firstCommands().stream(), second.firstCommands().stream())
                            .toList();
                }

                @Override
                public void committed(List<Event> stepEvents) {
                    first.committed(stepEvents);
                    second.committed(stepEvents);
                }

                @Override
                public void close() {
                    first.close();
                    second.close();
                }
            };
        };
    }

    interface Listener extends AutoCloseable {
        /** The product's own commands that the session must decide before any client's. They must be few. */
        default List<Command> firstCommands() {
            return List.of();
        }

        /** Those events of a durable batch that carry steps or concern an endpoint, before any reply to the batch goes out. */
        void committed(List<Event> stepEvents);

        /** This node no longer writes the Set. */
        @Override
        default void close() {}
    }
}
