-- One row per section with a resolved link, in the articles of a split.
WITH grouped AS (
    SELECT
        article,
        section,
        COLLECT_LIST(STRUCT(start, `end`, target_concept AS concept, in_list)) AS links
    FROM links
    WHERE target_concept IS NOT NULL
        AND (COALESCE(fold, -1) BETWEEN :first_fold AND :last_fold) = :inside
    GROUP BY article, section
)
SELECT sections.concept, sections.text, grouped.links
FROM grouped
JOIN sections ON sections.article = grouped.article AND sections.section = grouped.section
ORDER BY sections.article, sections.section
