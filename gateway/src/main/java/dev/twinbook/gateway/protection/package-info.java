/** Admission: rate limits, overload, back-pressure and feature switches. */
package dev.twinbook.gateway.protection;
