-- One row per article and level-2 title, with the text, links and measures of its sections.
WITH texts AS (
    SELECT article, top_section, LISTAGG(text, ' ') WITHIN GROUP (ORDER BY section) AS text
    FROM sections
    GROUP BY article, top_section
),
linked AS (
    SELECT sections.article, sections.top_section, COUNT(*) AS links
    FROM links
    JOIN sections ON sections.article = links.article AND sections.section = links.section
    GROUP BY sections.article, sections.top_section
),
placed AS (
    SELECT
        outlines.article,
        outlines.concept,
        outlines.key,
        outlines.characters,
        outlines.position,
        texts.text,
        COALESCE(linked.links, 0) AS links,
        ROW_NUMBER() OVER (PARTITION BY outlines.article ORDER BY outlines.top_section) AS place,
        SUM(outlines.characters) OVER (PARTITION BY outlines.article) AS article_characters
    FROM outlines
    JOIN texts ON texts.article = outlines.article AND texts.top_section = outlines.top_section
    LEFT JOIN linked
        ON linked.article = outlines.article AND linked.top_section = outlines.top_section
)
SELECT
    concept,
    key,
    LISTAGG(text, ' ') WITHIN GROUP (ORDER BY place) AS text,
    CAST(SUM(characters) AS DOUBLE) AS length,
    SUM(characters) / GREATEST(MAX(article_characters), 1) AS length_share,
    CAST(SUM(links) AS DOUBLE) AS links,
    SUM(links) / GREATEST(SUM(characters), 1) AS link_density,
    AVG(place) AS position,
    AVG(position) AS relative_position
FROM placed
WHERE key IN (SELECT key FROM titles)
GROUP BY article, concept, key
ORDER BY article, key
