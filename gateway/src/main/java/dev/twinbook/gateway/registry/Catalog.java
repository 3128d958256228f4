package dev.twinbook.gateway.registry;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The registry's ids and versions. They are one value, so that a single compare-and-set gives out both.
 *
 * @param hashes the SHA-256 of each schema's text, by the schema's id
 * @param subjects the ids of each subject's versions, oldest first
 */
record Catalog(Map<Integer, String> hashes, Map<String, List<Integer>> subjects) {
    /** The catalog of format 1, in which a schema's id is its place in the list, from 1. */
    record Numbered(List<String> hashes, Map<String, List<Integer>> subjects) {
        static final Numbered NONE = new Numbered(List.of(), Map.of());

        Numbered with(String subject, String hash) {
            List<String> all =
                    Stream.concat(hashes.stream(), Stream.of(hash)).distinct().toList();
            return new Numbered(
                    all, toCatalog().with(subject, all.indexOf(hash) + 1, hash).subjects());
        }

        Catalog toCatalog() {
            Map<Integer, String> byId = new HashMap<>();
            hashes.forEach(hash -> byId.put(byId.size() + 1, hash));
            return new Catalog(byId, subjects);
        }
    }

    static final Catalog EMPTY = new Catalog(Map.of(), Map.of());

    /** Above every id of a {@link Numbered} catalog. */
    private static final int MIN_ID = 1_000_000;

    List<Integer> idsOf(String subject) {
        return subjects.getOrDefault(subject, List.of());
    }

    int versionCount() {
        return subjects.values().stream().mapToInt(List::size).sum();
    }

    /**
     * A new schema's id comes from its hash. A counter would go back at a restore, and give another schema an id that
     * clients still cache.
     */
    int idFor(String hash) {
        for (Map.Entry<Integer, String> known : hashes.entrySet()) {
            if (known.getValue().equals(hash)) {
                return known.getKey();
            }
        }
        for (long number = Long.parseLong(hash.substring(0, 15), 16); ; number++) {
            int id = MIN_ID + Math.floorMod(number, Integer.MAX_VALUE - MIN_ID);
            if (!hashes.containsKey(id)) {
                return id;
            }
        }
    }

    Catalog with(String subject, int id, String hash) {
        return followedBy(new Catalog(Map.of(id, hash), Map.of(subject, List.of(id))));
    }

    Catalog followedBy(Catalog later) {
        Map<Integer, String> allHashes = new TreeMap<>(hashes);
        allHashes.putAll(later.hashes);
        Map<String, List<Integer>> allSubjects = new TreeMap<>(subjects);
        later.subjects.forEach((subject, ids) -> allSubjects.put(
                subject, Stream.concat(idsOf(subject).stream(), ids.stream()).toList()));
        return new Catalog(allHashes, allSubjects);
    }
}
