-- One row per level-2 section, with its subsections counted in.
WITH folded AS (
    SELECT
        article,
        concept,
        top_section,
        MAX(CASE WHEN level = 2 THEN key END) AS key,
        MAX(CASE WHEN level = 2 THEN heading END) AS heading,
        SUM(LENGTH(text)) AS characters
    FROM sections
    GROUP BY article, concept, top_section
)
SELECT
    article,
    concept,
    top_section,
    key,
    heading,
    CAST(characters AS BIGINT) AS characters,
    (ROW_NUMBER() OVER (PARTITION BY article ORDER BY top_section) - 0.5D)
        / COUNT(*) OVER (PARTITION BY article) AS position,
    -- Against the article's typical section, so that wikis of long and short articles compare.
    LN(characters + 20) - AVG(LN(characters + 20)) OVER (PARTITION BY article) AS size
FROM folded
WHERE key <> ''
ORDER BY article, top_section
