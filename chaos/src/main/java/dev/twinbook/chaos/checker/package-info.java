/** Judges what clients saw during a fault campaign. It uses no other code of Twinbook's, so that it shares no mistake. */
package dev.twinbook.chaos.checker;
