-- One row per partner's title of the subjects that most partners have and a wiki lacks.
WITH written AS (
    SELECT concepts.concept, concepts.lang, MIN(concepts.title) AS title
    FROM concepts
    JOIN catalogues ON catalogues.lang = concepts.lang AND catalogues.title = concepts.title
    WHERE catalogues.leads_to = catalogues.title AND NOT catalogues.disambiguation
    GROUP BY concepts.concept, concepts.lang
),
lacking AS (
    SELECT concept, COUNT(*) AS partners
    FROM written
    WHERE concept NOT IN (SELECT concept FROM own)
    GROUP BY concept
    HAVING COUNT(*) >= :least
),
linked AS (
    SELECT target_concept AS concept, COUNT(*) AS links FROM links GROUP BY target_concept
),
ranked AS (
    SELECT
        lacking.concept,
        COALESCE(links, 0) AS links,
        ROW_NUMBER() OVER (ORDER BY partners DESC, COALESCE(links, 0) DESC, lacking.concept) AS rank,
        COUNT(*) OVER () AS subjects
    FROM lacking
    LEFT JOIN linked ON linked.concept = lacking.concept
)
SELECT ranked.concept, lang, title, links, subjects
FROM ranked
JOIN written ON written.concept = ranked.concept
WHERE rank <= :top
ORDER BY rank, lang
