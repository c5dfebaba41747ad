-- One row per section title of one wiki, commonest first.
WITH spellings AS (
    SELECT
        key,
        heading,
        -- The heading breaks ties, so that DuckDB and Spark agree.
        ROW_NUMBER() OVER (PARTITION BY key ORDER BY COUNT(*) DESC, heading) AS popularity
    FROM outlines
    GROUP BY key, heading
),
counted AS (
    SELECT
        key,
        -- An article that repeats a heading still counts once.
        COUNT(DISTINCT article) AS articles,
        CAST(AVG(position) AS FLOAT) AS position,
        CAST(AVG(size) AS FLOAT) AS size,
        CAST(AVG(CASE WHEN level = 2 THEN 1D ELSE 0D END) AS FLOAT) AS top_share
    FROM outlines
    GROUP BY key
)
SELECT counted.key, spellings.heading AS title, articles, position, size, top_share
FROM counted
JOIN spellings ON spellings.key = counted.key AND spellings.popularity = 1
ORDER BY articles DESC, counted.key
