package dev.twinbook.gateway.registry;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The registry's one value that changes, so that a single compare-and-set gives out an id and a version.
 *
 * @param hashes of each schema's text; a schema's id is its place here, from 1
 * @param subjects the ids of each subject's versions, oldest first
 */
record Catalog(List<String> hashes, Map<String, List<Integer>> subjects) {
    static final Catalog EMPTY = new Catalog(List.of(), Map.of());

    List<Integer> idsOf(String subject) {
        return subjects.getOrDefault(subject, List.of());
    }

    int versionCount() {
        return subjects.values().stream().mapToInt(List::size).sum();
    }

    Catalog with(String subject, String hash) {
        List<String> allHashes =
                Stream.concat(hashes.stream(), Stream.of(hash)).distinct().toList();
        Map<String, List<Integer>> allSubjects = new TreeMap<>(subjects);
        allSubjects.put(
                subject,
                Stream.concat(idsOf(subject).stream(), Stream.of(allHashes.indexOf(hash) + 1))
                        .toList());
        return new Catalog(allHashes, allSubjects);
    }
}
