package dev.twinbook.saga.bank;

/** A bank said something that the protocol does not allow, so nothing is learnt from it. */
final class BankProtocolException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    BankProtocolException(String what) {
        super(what, null, false, false);
    }
}
