package dev.twinbook.replication.cities.protocol;

/** One rule, broken on purpose in the simulated stores or nodes, to show that the simulation would notice. */
enum Weakness {
    CLAIM_TAKES_A_LOWER_EPOCH,
    STAGE_IS_NOT_FENCED,
    COMMIT_IS_NOT_FENCED,
    NOTHING_IS_STAGED,
    STAGED_IS_PROMOTED_BY_SEQ,
    APPEND_KEEPS_THE_STAGED_BATCH,
    PAIRING_DOES_NOT_COPY,
    SOLO_IGNORES_THE_STAGED_BATCH,
    WITNESS_IGNORES_SOLE,
    WITNESS_TAKES_A_LATE_RELEASE,
    WITNESS_IS_NOT_WRITTEN_WHEN_ALREADY_SOLE,
    READ_DOES_NOT_ASK_THE_PEER,
    RESTORED_COPY_IS_NOT_SUSPECT,
    READMITTED_WITHOUT_OPENING_SOLO
}
