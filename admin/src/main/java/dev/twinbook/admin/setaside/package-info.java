/** Lists, resubmits and closes what an accepted loss took out of a Set's log. */
package dev.twinbook.admin.setaside;
