/** Consistent cuts: a position in each Set's log, such that no event lacks its cause. */
package dev.twinbook.projections.cut;
