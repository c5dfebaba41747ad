-- One row per anchor and concept: in how many articles of a split the one leads to the other.
SELECT anchor AS phrase, target_concept AS concept, COUNT(DISTINCT article) AS articles
FROM links
WHERE target_concept IS NOT NULL
    AND (COALESCE(fold, -1) BETWEEN :first_fold AND :last_fold) = :inside
GROUP BY anchor, target_concept
ORDER BY phrase, concept
