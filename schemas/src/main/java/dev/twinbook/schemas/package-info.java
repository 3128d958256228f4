/** Hashing and text encoding that every module must do in the same way. */
package dev.twinbook.schemas;
