-- One row per concept that the articles of a split link to, with the number of those links.
SELECT target_concept AS concept, COUNT(*) AS links
FROM links
WHERE target_concept IS NOT NULL
    AND (COALESCE(fold, -1) BETWEEN :first_fold AND :last_fold) = :inside
GROUP BY target_concept
