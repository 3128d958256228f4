package dev.twinbook.chaos;

/** What {@link FailoverTrials} does to two cities. Home and backup are those of the first Set; the second Set's are the reverse. */
enum FailoverCase {
    /** A planned move and the move back, in which no request may fail. */
    MOVE_AND_BACK,
    MOVE_AND_BACK_TEN_TIMES,
    /** Both cities stay alive. */
    CUT_LINK,
    /** Each direction in turn. */
    CUT_ONE_WAY,
    /** The home loses the witness as well, and must give way. */
    ISOLATE_HOME,
    /** {@code SIGSTOP} until the backup has taken over. */
    PAUSE_WRITER,
    KILL_NODE,
    KILL_HOME,
    KILL_BACKUP,
    /** With a planned move while it is down. */
    KILL_WITNESS,
    /** The home's PostgreSQL is killed, and a streaming standby that had fallen behind takes its place. */
    PROMOTE_STANDBY,
    /** An old copy of its PostgreSQL is put back under the home's running node, Kafka and Redis. */
    RESTORE_OLD_DATABASE,
    /** All of the home's files are put back from an old copy. */
    RESTORE_OLD_CITY,
    /** The home starts again with no data at all. */
    EMPTY_CITY,
    /** An async Set loses its home with an unshipped tail, which is later set aside and resubmitted. */
    LOSE_ASYNC_HOME,
    /** The same for a sync Set whose home was writing solo. */
    LOSE_SOLE_CITY,
    /** The same, and the lost tail has baskets, a batch, and steps that a bank has yet to answer. */
    LOSE_OPEN_STEPS,
    /** The sandbox is opened again with a new city, which copies both Sets while they are written. */
    ADD_THIRD_CITY
}
