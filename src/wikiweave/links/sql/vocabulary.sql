-- One row per concept that the model predicts, most linked first.
WITH counted AS (
    SELECT target_concept AS concept, COUNT(*) AS links
    FROM links
    WHERE target_concept IS NOT NULL
        AND (COALESCE(fold, -1) BETWEEN :first_fold AND :last_fold) = :inside
    GROUP BY target_concept
    ORDER BY links DESC, concept
    LIMIT :size
),
-- Encoders know English titles best.
named AS (
    SELECT
        concept,
        title,
        ROW_NUMBER() OVER (PARTITION BY concept ORDER BY lang <> 'en', lang, title) AS preference
    FROM concepts
    WHERE concept IN (SELECT concept FROM counted)
)
SELECT counted.concept, named.title, counted.links
FROM counted
JOIN named ON named.concept = counted.concept AND named.preference = 1
ORDER BY counted.links DESC, counted.concept
