/** Reads the log for events, and for an account or order as it stood at an earlier time. */
package dev.twinbook.projections.past;
