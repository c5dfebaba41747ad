-- One row per level-2 section of an even sample of a wiki's well-developed articles.
-- The first of an article carries the start of its lead.
WITH tops AS (SELECT * FROM outlines WHERE level = 2),
developed AS (
    SELECT
        article,
        ROW_NUMBER() OVER (ORDER BY article) AS place,
        COUNT(*) OVER () AS articles
    FROM tops
    GROUP BY article
    HAVING COUNT(*) >= 2
),
sampled AS (
    SELECT article FROM developed WHERE place % CEIL(articles / 20000) = 0
),
leads AS (
    SELECT article, SUBSTRING(text, 1, 400) AS lead FROM sections WHERE section = 0
)
SELECT
    outlines.article,
    heading,
    CASE
        WHEN top_section = MIN(top_section) OVER (PARTITION BY outlines.article) THEN lead
    END AS lead
FROM tops AS outlines
JOIN sampled ON sampled.article = outlines.article
JOIN leads ON leads.article = outlines.article
ORDER BY outlines.article, top_section
