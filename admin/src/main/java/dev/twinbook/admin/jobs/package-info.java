/** The admin port's long jobs: audits, backups and printing the log. */
package dev.twinbook.admin.jobs;
