-- One row per article that has too many sections for its titles to be counted.
SELECT article
FROM outlines
GROUP BY article
HAVING COUNT_IF(level = 2) > :max_sections OR COUNT(*) > 2 * :max_sections
ORDER BY article
