/** The demo: a marketplace's day in two cities, one of which is killed. */
package dev.twinbook.app.demo;
