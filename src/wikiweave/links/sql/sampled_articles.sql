-- One row per article in a sample of a split, with its sections' texts and its links.
WITH sampled AS (
    SELECT title
    FROM articles
    WHERE (COALESCE(fold, -1) BETWEEN :first_fold AND :last_fold) = :inside
        AND CRC32(title) % :one_in = 0
),
texts AS (
    SELECT article, COLLECT_LIST(STRUCT(section, text)) AS sections
    FROM sections
    WHERE article IN (SELECT title FROM sampled)
    GROUP BY article
),
anchors AS (
    SELECT article, COLLECT_LIST(STRUCT(section, start, `end`, anchor)) AS links
    FROM links
    WHERE article IN (SELECT title FROM sampled)
    GROUP BY article
)
SELECT texts.sections, anchors.links
FROM texts
LEFT JOIN anchors ON anchors.article = texts.article
