-- One row per pair of sections, from wikis a and b, about the same concept.
WITH a AS (SELECT * FROM section_vectors_a JOIN title_uses_a USING (concept, key)),
b AS (SELECT * FROM section_vectors_b JOIN title_uses_b USING (concept, key)),
common AS (
    SELECT
        x.concept,
        x.key AS key_a,
        y.key AS key_b,
        COUNT(*) / (x.links + y.links - COUNT(*)) AS share
    FROM title_links_a AS x
    JOIN title_links_b AS y ON y.concept = x.concept AND y.target_concept = x.target_concept
    GROUP BY x.concept, x.key, y.key, x.links, y.links
)
SELECT
    a.key AS key_a,
    b.key AS key_b,
    a.vector AS vector_a,
    b.vector AS vector_b,
    CASE WHEN a.is_linked * b.is_linked = 1 THEN COALESCE(common.share, 0) END AS shared_links
FROM a
JOIN b ON b.concept = a.concept
LEFT JOIN common ON common.concept = a.concept AND common.key_a = a.key AND common.key_b = b.key
ORDER BY key_a, key_b, a.concept
