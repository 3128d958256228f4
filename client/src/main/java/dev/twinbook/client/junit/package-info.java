/** A light sandbox for an application's own tests. It runs as a process of its own, so no class of the server is needed. */
package dev.twinbook.client.junit;
