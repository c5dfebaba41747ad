-- One row per title of one wiki that has a concept.
WITH chosen AS (
    SELECT
        catalogue.lang,
        catalogue.title,
        COALESCE(catalogue.concept, interlanguage.concept) AS concept,
        concepts_given
    FROM catalogue
    LEFT JOIN interlanguage
        ON interlanguage.lang = catalogue.lang AND interlanguage.title = catalogue.title
)
-- A fold depends on the concept alone, so a split never separates an article's translations.
SELECT lang, title, concept, CAST(CRC32(concept) % 10 AS INT) AS fold, concepts_given
FROM chosen
WHERE concept IS NOT NULL
ORDER BY title
