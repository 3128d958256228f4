package dev.twinbook.audit.drill;

import dev.twinbook.audit.replay.Family;
import dev.twinbook.ledger.state.StoredState;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** A Set's state, as its stopped writer left it. */
final class WriterStore implements CopyStore {
    private final StoredState state;

    WriterStore(Path folder) {
        state = new StoredState(folder);
    }

    @Override
    public String name() {
        return "state";
    }

    @Override
    public long seq() {
        return state.checkpoint().position().seq();
    }

    @Override
    public <T> Object expected(Family<T> family, T image) {
        return image;
    }

    @Override
    public Map<String, Object> read(Family<?> family, List<String> names) {
        Map<String, Object> found = new HashMap<>();
        for (String name : names) {
            Optional.ofNullable(state.get(family.table(), name)).ifPresent(image -> found.put(name, image));
        }
        return found;
    }

    @Override
    public void names(Family<?> family, Consumer<String> names) {
        eachName(family, names);
    }

    private <T> void eachName(Family<T> family, Consumer<String> names) {
        family.pages(state).forEach(page -> page.stream().map(family.name()).forEach(names));
    }

    @Override
    public void close() {
        state.close();
    }
}
