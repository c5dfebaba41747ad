-- One row per title that a link can reach, with the article and concept that it leads to.
WITH known AS (
    SELECT catalogue.title, leads_to, concepts.concept
    FROM catalogue
    LEFT JOIN concepts ON concepts.title = catalogue.title
),
-- MediaWiki follows one redirect, and bots fix longer chains. Three hops cover those.
followed AS (
    SELECT
        hop0.title,
        hop0.title <> hop0.leads_to AS is_redirect,
        CASE WHEN hop3.title = hop3.leads_to THEN hop3.title END AS article,
        COALESCE(CASE WHEN hop3.title = hop3.leads_to THEN hop3.concept END, hop0.concept) AS concept
    FROM known AS hop0
    LEFT JOIN known AS hop1 ON hop1.title = hop0.leads_to
    LEFT JOIN known AS hop2 ON hop2.title = hop1.leads_to
    LEFT JOIN known AS hop3 ON hop3.title = hop2.leads_to
),
missing AS (
    SELECT DISTINCT entry.target AS title
    FROM (SELECT EXPLODE(links) AS entry FROM pages WHERE :two_scripts)
    WHERE entry.target NOT IN (SELECT title FROM known)
),
spellings AS (
    SELECT IN_ONE_SCRIPT(title, :lang) AS spelling, MIN(title) AS title
    FROM known
    WHERE :two_scripts
    GROUP BY 1
)
SELECT title, is_redirect, article, concept FROM followed
UNION ALL
SELECT missing.title, FALSE, article, concept
FROM missing
JOIN spellings ON spellings.spelling = IN_ONE_SCRIPT(missing.title, :lang)
JOIN followed ON followed.title = spellings.title
ORDER BY title
