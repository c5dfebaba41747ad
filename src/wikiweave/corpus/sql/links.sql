-- One row per link in running text, with the concept that it leads to or the reason for none.
WITH exploded AS (
    SELECT page, EXPLODE(links) AS entry FROM pages
)
SELECT
    articles.title AS article,
    articles.fold,
    entry.section,
    entry.start,
    entry.`end`,
    entry.anchor,
    entry.in_list,
    entry.target,
    targets.article AS target_article,
    targets.concept AS target_concept,
    CASE
        WHEN targets.concept IS NOT NULL THEN 'resolved'
        WHEN targets.title IS NULL THEN 'missing page'
        WHEN targets.article IS NULL THEN 'redirect to no article'
        ELSE 'article without a concept'
    END AS status
FROM exploded
JOIN articles ON articles.page = exploded.page
LEFT JOIN targets ON targets.title = entry.target
ORDER BY articles.page, entry.section, entry.start
