/** The admin port's calls for risk alerts, routes and switches. */
package dev.twinbook.admin.api;
