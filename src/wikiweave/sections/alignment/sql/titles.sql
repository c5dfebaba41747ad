-- One row per section title of one wiki that is above its frequency floor, commonest first.
WITH frequencies AS (
    SELECT articles, SUM(COUNT(*)) OVER (ORDER BY articles DESC) AS titles_as_common
    FROM headings
    GROUP BY articles
)
SELECT key, title, articles, position, size
FROM headings
WHERE articles IN (SELECT articles FROM frequencies WHERE titles_as_common <= :max_titles)
ORDER BY articles DESC, key
