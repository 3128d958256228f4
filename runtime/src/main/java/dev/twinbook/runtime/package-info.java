/** The failures that every server module tells apart. */
package dev.twinbook.runtime;
