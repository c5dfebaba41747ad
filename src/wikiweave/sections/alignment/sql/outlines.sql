-- One row per section of level 2, and of level 3 if asked for, with its subsections counted in.
WITH measured AS (
    SELECT
        article,
        concept,
        section,
        top_section,
        level,
        key,
        heading,
        LENGTH(text) AS characters
    FROM sections
),
owned AS (
    SELECT *, top_section AS owner, 2 AS owner_level FROM measured
    UNION ALL
    SELECT
        *,
        MAX(CASE WHEN level <= 3 THEN section END) OVER (PARTITION BY article ORDER BY section),
        3
    FROM measured
    WHERE :deepest_level > 2
),
folded AS (
    SELECT
        article,
        concept,
        top_section,
        owner AS section,
        owner_level AS level,
        MAX(CASE WHEN level = owner_level THEN key END) AS key,
        MAX(CASE WHEN level = owner_level THEN heading END) AS heading,
        CAST(SUM(characters) AS BIGINT) AS characters,
        CASE WHEN owner_level = 2 THEN 1 ELSE 0 END AS is_top
    FROM owned
    GROUP BY article, concept, top_section, owner, owner_level
)
SELECT
    article,
    concept,
    top_section,
    section,
    level,
    key,
    heading,
    characters,
    -- A subsection has the position of its section.
    (GREATEST(SUM(is_top) OVER (PARTITION BY article ORDER BY section), 1) - 0.5D)
        / GREATEST(SUM(is_top) OVER (PARTITION BY article), 1) AS position,
    -- Against the article's typical section, so that wikis of long and short articles compare.
    LN(characters + 20) - COALESCE(
        AVG(CASE WHEN level = 2 THEN LN(characters + 20) END) OVER (PARTITION BY article),
        LN(characters + 20)
    ) AS size
FROM folded
WHERE key <> ''
ORDER BY article, section
