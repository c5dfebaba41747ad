-- One row per concept that is linked under a title, in an article that has a concept itself.
-- Each clause has one large join or aggregate, so that the query can go by steps.
WITH titled AS (
    SELECT sections.article, sections.section, outlines.concept, outlines.key
    FROM sections
    JOIN outlines
        ON outlines.article = sections.article AND outlines.top_section = sections.top_section
    WHERE outlines.concept IS NOT NULL
),
linked AS (
    SELECT titled.concept, titled.key, links.target_concept
    FROM links
    JOIN titled ON titled.article = links.article AND titled.section = links.section
    WHERE links.target_concept IS NOT NULL
),
once AS (SELECT DISTINCT * FROM linked)
SELECT *, COUNT(*) OVER (PARTITION BY concept, key) AS links FROM once
