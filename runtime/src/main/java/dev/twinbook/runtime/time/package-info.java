/** Elapsed time, deadlines, and the pauses between tries. */
package dev.twinbook.runtime.time;
