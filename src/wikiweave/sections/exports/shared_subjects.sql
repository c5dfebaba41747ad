-- One row per concept that has articles in two or more of the wikis.
SELECT concept
FROM articles
WHERE concept IS NOT NULL AND NOT disambiguation
GROUP BY concept
HAVING COUNT(*) > 1
ORDER BY concept
