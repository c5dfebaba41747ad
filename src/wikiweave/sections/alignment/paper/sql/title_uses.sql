-- One row per title and concept whose article has it.
SELECT
    concept,
    key,
    AVG(position) AS position,
    AVG(size) AS size,
    MAX(is_linked) AS is_linked
FROM (
    SELECT concept, key, position, size, 0 AS is_linked FROM outlines WHERE concept IS NOT NULL
    UNION ALL
    SELECT concept, key, NULL, NULL, 1 FROM title_links
) AS uses
GROUP BY concept, key
