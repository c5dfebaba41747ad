-- One row per article. Of pages with the same title, the one read last counts.
WITH latest AS (
    SELECT MAX(page) AS page FROM pages GROUP BY title
)
SELECT
    pages.page,
    pages.page_id,
    pages.title,
    concepts.concept,
    concepts.fold,
    catalogue.disambiguation
FROM pages
JOIN latest ON latest.page = pages.page
JOIN catalogue ON catalogue.title = pages.title
LEFT JOIN concepts ON concepts.title = pages.title
WHERE pages.redirect IS NULL
ORDER BY pages.page
