/** Wires the modules into one running node, with a class for each feature. */
package dev.twinbook.app.node;
