/** The operators' calls for Sets, failover, risk alerts, routes and switches, and the API's own description. */
package dev.twinbook.admin.api;
