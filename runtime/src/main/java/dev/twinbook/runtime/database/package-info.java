/** Connection pools, migrations and leases on PostgreSQL. */
package dev.twinbook.runtime.database;
