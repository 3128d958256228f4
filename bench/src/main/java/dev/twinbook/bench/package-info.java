/** Benchmarks against hand-written SQL. They are not shipped. */
package dev.twinbook.bench;
