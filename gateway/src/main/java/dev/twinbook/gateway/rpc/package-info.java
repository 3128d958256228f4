/** Calls between nodes: a node forwards commands and fresh reads to the node that writes their Set. */
package dev.twinbook.gateway.rpc;
