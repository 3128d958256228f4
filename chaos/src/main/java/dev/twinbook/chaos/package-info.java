/** Puts two cities through faults under load. It is not shipped. */
package dev.twinbook.chaos;
