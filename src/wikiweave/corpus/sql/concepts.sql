-- One row per title of one wiki that has a concept.
SELECT
    lang,
    title,
    -- The least id wins, so that the choice is the same on every run.
    MIN(concept) AS concept,
    MIN_BY(fold, concept) AS fold,
    COUNT(DISTINCT concept) AS concepts_given
FROM sitelinks
WHERE lang = :lang
GROUP BY lang, title
ORDER BY title
