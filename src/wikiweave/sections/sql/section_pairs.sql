-- One row per pair of sections, from wikis a and b, about the same concept.
WITH linked_a AS (SELECT concept, key, COUNT(*) AS links FROM title_links_a GROUP BY concept, key),
linked_b AS (SELECT concept, key, COUNT(*) AS links FROM title_links_b GROUP BY concept, key),
common AS (
    SELECT x.concept, x.key AS key_a, y.key AS key_b, COUNT(*) AS links
    FROM title_links_a AS x
    JOIN title_links_b AS y ON y.concept = x.concept AND y.target_concept = x.target_concept
    GROUP BY x.concept, x.key, y.key
)
SELECT
    a.key AS key_a,
    b.key AS key_b,
    a.vector AS vector_a,
    b.vector AS vector_b,
    -- Null unless both sections have links.
    COALESCE(common.links, 0)
        / (linked_a.links + linked_b.links - COALESCE(common.links, 0)) AS shared_links
FROM section_vectors_a AS a
JOIN section_vectors_b AS b ON b.concept = a.concept
LEFT JOIN linked_a ON linked_a.concept = a.concept AND linked_a.key = a.key
LEFT JOIN linked_b ON linked_b.concept = b.concept AND linked_b.key = b.key
LEFT JOIN common ON common.concept = a.concept AND common.key_a = a.key AND common.key_b = b.key
ORDER BY key_a, key_b, a.concept
