-- One row per wiki: how many of its titles are about a subject that two wikis have articles on.
WITH shared AS (
    SELECT concept FROM articles WHERE concept IS NOT NULL GROUP BY concept HAVING COUNT(*) > 1
)
SELECT lang, COUNT(*) AS subjects
FROM concepts
WHERE concept IN (SELECT concept FROM shared)
GROUP BY lang
