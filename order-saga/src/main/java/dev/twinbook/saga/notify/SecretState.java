package dev.twinbook.saga.notify;

/** How an endpoint's secret is stored, as one node sees it. */
public enum SecretState {
    ENCRYPTED,
    /** Stored by 0.1.0, so every backup shows it. */
    UNENCRYPTED,
    /** Encrypted with a key that this node lacks. The endpoint's notifications wait. */
    KEY_MISSING
}
