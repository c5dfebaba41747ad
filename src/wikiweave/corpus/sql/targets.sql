-- One row per title that is known to exist, with the article and concept that it leads to.
WITH latest AS (
    SELECT title, MAX_BY(COALESCE(redirect, title), page) AS leads_to FROM pages GROUP BY title
),
-- A concept table can know articles that the dumps do not hold. An article leads to itself.
known AS (
    SELECT
        COALESCE(latest.title, concepts.title) AS title,
        COALESCE(latest.leads_to, concepts.title) AS leads_to,
        concepts.concept
    FROM latest
    FULL JOIN concepts ON concepts.title = latest.title
),
-- MediaWiki follows one redirect, and bots mend longer chains. Three hops cover those.
followed AS (
    SELECT
        hop0.title,
        hop0.title <> hop0.leads_to AS is_redirect,
        hop0.concept AS own_concept,
        CASE WHEN hop3.title = hop3.leads_to THEN hop3.title END AS article,
        CASE WHEN hop3.title = hop3.leads_to THEN hop3.concept END AS concept
    FROM known AS hop0
    LEFT JOIN known AS hop1 ON hop1.title = hop0.leads_to
    LEFT JOIN known AS hop2 ON hop2.title = hop1.leads_to
    LEFT JOIN known AS hop3 ON hop3.title = hop2.leads_to
)
SELECT title, is_redirect, article, COALESCE(concept, own_concept) AS concept
FROM followed
ORDER BY title
