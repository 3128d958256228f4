/** Background loops, and the watchdog that restarts a stuck one. */
package dev.twinbook.runtime.watchdog;
