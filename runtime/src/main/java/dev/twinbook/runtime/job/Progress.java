package dev.twinbook.runtime.job;

/** A long job reports here after each small piece of work. That is also where it is slowed down, or ended. */
public interface Progress {
    Progress UNWATCHED = (step, done, total) -> {};

    /**
     * @param total 0 when it is not known
     * @throws java.util.concurrent.CancellationException when the job is no longer wanted
     */
    void at(String step, long done, long total);

    /** For work that must not be slowed down. */
    default Progress urgent() {
        return this;
    }
}
