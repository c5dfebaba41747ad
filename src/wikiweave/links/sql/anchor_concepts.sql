-- One row per anchor and concept: how many articles of a split link that anchor to that concept.
SELECT anchor AS phrase, target_concept AS concept, COUNT(DISTINCT article) AS articles
FROM links
WHERE target_concept IS NOT NULL
    AND (COALESCE(fold, -1) BETWEEN :first_fold AND :last_fold) = :inside
GROUP BY anchor, target_concept
ORDER BY phrase, concept
