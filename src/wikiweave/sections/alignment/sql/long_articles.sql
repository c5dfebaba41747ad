-- One row per article that has too many level-2 sections for its titles to be counted.
SELECT article
FROM outlines
GROUP BY article
HAVING COUNT(*) > :max_sections
ORDER BY article
