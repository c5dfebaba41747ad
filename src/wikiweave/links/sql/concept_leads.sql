-- One row per article with a concept: how its lead begins.
SELECT concept, SUBSTRING(text, 1, :characters) AS lead
FROM sections
WHERE level = 0 AND concept IS NOT NULL AND text <> ''
ORDER BY concept, lead
