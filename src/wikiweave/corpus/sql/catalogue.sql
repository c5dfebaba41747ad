-- One row per title that is known to exist in one wiki, with all that the sources say of it.
WITH dumped AS (
    SELECT title, page_id, COALESCE(redirect, title) AS leads_to, concept, disambiguation
    FROM pages
    -- Of pages with the same title, the one read last counts.
    WHERE page IN (SELECT MAX(page) FROM pages GROUP BY title)
),
listed AS (
    SELECT
        title,
        MAX(page_list.page_id) AS page_id,
        MAX(CASE WHEN is_redirect THEN COALESCE(target, '') ELSE title END) AS leads_to
    FROM page_list
    LEFT JOIN redirects ON redirects.page_id = page_list.page_id
    GROUP BY title
),
existing AS (
    SELECT
        COALESCE(dumped.title, listed.title) AS title,
        COALESCE(dumped.page_id, listed.page_id) AS page_id,
        COALESCE(dumped.leads_to, listed.leads_to) AS leads_to,
        dumped.concept,
        dumped.disambiguation
    FROM dumped
    FULL JOIN listed ON listed.title = dumped.title
),
properties AS (
    SELECT page_id, MIN(concept) AS concept, MAX(disambiguation) AS disambiguation
    FROM page_props
    GROUP BY page_id
),
-- The titles of a wiki that is newer than the bundled facts are still as they were written.
spelled AS (
    SELECT title, concept FROM sitelinks WHERE lang = :lang AND NOT :needs_capitals
    UNION ALL
    SELECT CAPITALISED(title, :lang) AS title, concept
    FROM sitelinks
    WHERE lang = :lang AND :needs_capitals
),
-- A concept table can know articles that the dumps do not hold.
given AS (
    -- The smallest id wins, so that the choice is the same on every run.
    SELECT title, MIN(concept) AS concept, COUNT(DISTINCT concept) AS concepts_given
    FROM spelled
    GROUP BY title
)
SELECT
    CAST(:lang AS STRING) AS lang,
    COALESCE(existing.title, given.title) AS title,
    existing.page_id,
    -- An article leads to itself.
    COALESCE(existing.leads_to, given.title) AS leads_to,
    COALESCE(given.concept, properties.concept, existing.concept) AS concept,
    COALESCE(given.concepts_given, 1) AS concepts_given,
    COALESCE(existing.disambiguation OR properties.disambiguation, FALSE) AS disambiguation
FROM existing
LEFT JOIN properties ON properties.page_id = existing.page_id
FULL JOIN given ON given.title = existing.title
ORDER BY title
