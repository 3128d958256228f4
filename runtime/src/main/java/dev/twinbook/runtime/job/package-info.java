/** Long jobs: their progress, their waits and their temporary folders. */
package dev.twinbook.runtime.job;
