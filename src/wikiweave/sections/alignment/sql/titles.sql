-- One row per section title of one wiki that is above its frequency floor, commonest first.
WITH eligible AS (
    -- Most subsections' titles are made up for one article.
    SELECT * FROM headings WHERE top_share > 0 OR articles > 1
),
frequencies AS (
    SELECT articles, SUM(COUNT(*)) OVER (ORDER BY articles DESC) AS titles_as_common
    FROM eligible
    GROUP BY articles
)
SELECT key, title, articles, position, size, top_share
FROM eligible
WHERE articles IN (SELECT articles FROM frequencies WHERE titles_as_common <= :max_titles)
ORDER BY articles DESC, key
