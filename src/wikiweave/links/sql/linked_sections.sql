-- One row per section with a resolved link, in the training articles or the held-out ones.
WITH grouped AS (
    SELECT
        article,
        section,
        COLLECT_LIST(STRUCT(start, `end`, target_concept AS concept, in_list)) AS links
    FROM links
    WHERE target_concept IS NOT NULL AND (fold IS NOT NULL AND fold = :held_out_fold) = :held_out
    GROUP BY article, section
)
SELECT sections.concept, sections.text, grouped.links
FROM grouped
JOIN sections ON sections.article = grouped.article AND sections.section = grouped.section
ORDER BY sections.article, sections.section
