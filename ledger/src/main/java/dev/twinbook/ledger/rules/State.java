package dev.twinbook.ledger.rules;

/** A Set's state. Only {@link Fold} changes it. */
public interface State extends StateView {
    <T> void put(StateTable<T> table, String key, T value);

    void remove(StateTable<?> table, String key);
}
