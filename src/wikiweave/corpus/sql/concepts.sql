-- One row per title of one wiki that has a concept.
SELECT
    title,
    -- The least id wins, so that the choice is the same on every run.
    MIN(concept) AS concept,
    COUNT(DISTINCT concept) AS concepts_given
FROM sitelinks
WHERE lang = :lang
GROUP BY title
ORDER BY title
