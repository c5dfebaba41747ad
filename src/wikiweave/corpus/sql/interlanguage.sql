-- One row per article that interlanguage links tie to others, with the concept that they share.
WITH pages AS (
    SELECT
        lang,
        title,
        page_id,
        CONCAT(lang, ':', leads_to) AS node,
        title = leads_to AS is_article,
        -- A group takes its least label, so a given concept beats one named after an article.
        CASE
            WHEN concept IS NULL THEN CONCAT('1', lang, ':', title) ELSE CONCAT('0', concept)
        END AS label
    FROM catalogues
),
articles AS (SELECT * FROM pages WHERE is_article),
links AS (
    SELECT DISTINCT source.node AS a, COALESCE(target.node, source.node) AS b
    FROM langlinks
    JOIN articles AS source ON source.lang = langlinks.lang AND source.page_id = langlinks.page_id
    LEFT JOIN pages AS target ON target.lang = to_lang AND target.title = to_title
),
whole_links AS (SELECT a, b FROM links WHERE b IN (SELECT node FROM articles)),
edges AS (
    SELECT a, b FROM whole_links
    UNION SELECT b, a FROM whole_links
    UNION SELECT a, a FROM links
    UNION SELECT b, b FROM whole_links
),
-- Since Wikidata every article links to all its versions. Three rounds also cover older chains.
round1 AS (SELECT a AS node, MIN(label) AS label FROM edges JOIN articles ON node = b GROUP BY a),
round2 AS (SELECT a AS node, MIN(label) AS label FROM edges JOIN round1 ON node = b GROUP BY a),
round3 AS (SELECT a AS node, MIN(label) AS label FROM edges JOIN round2 ON node = b GROUP BY a)
SELECT SUBSTRING(round3.label, 2) AS concept, lang, title
FROM round3
JOIN articles ON articles.node = round3.node
ORDER BY lang, title
