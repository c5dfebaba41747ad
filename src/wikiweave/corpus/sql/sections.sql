-- One row per section, the lead included.
WITH exploded AS (
    SELECT page, EXPLODE(sections) AS entry FROM pages
)
SELECT
    articles.title AS article,
    articles.concept,
    entry.section,
    entry.top_section,
    entry.level,
    entry.heading,
    entry.key,
    entry.text
FROM exploded
JOIN articles ON articles.page = exploded.page
ORDER BY articles.page, entry.section
