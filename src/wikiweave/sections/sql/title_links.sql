-- One row per concept that is linked under a title, in an article that has a concept itself.
WITH linked AS (
    SELECT DISTINCT outlines.concept, outlines.key, links.target_concept
    FROM links
    JOIN sections ON sections.article = links.article AND sections.section = links.section
    JOIN outlines
        ON outlines.article = sections.article AND outlines.top_section = sections.top_section
    WHERE links.target_concept IS NOT NULL AND outlines.concept IS NOT NULL
)
SELECT *, COUNT(*) OVER (PARTITION BY concept, key) AS links FROM linked
