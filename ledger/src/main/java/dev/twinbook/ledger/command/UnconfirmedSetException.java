package dev.twinbook.ledger.command;

/** A name's Set is unknown here, but another city may have added it, and may even have accepted the same command. */
public final class UnconfirmedSetException extends InvalidException {
    private static final long serialVersionUID = 1L;

    private final String set;

    UnconfirmedSetException(String field, String set) {
        super(field, "names the Set " + set + ", which is unknown here, but this city's list of Sets may be behind");
        this.set = set;
    }

    public String set() {
        return set;
    }
}
