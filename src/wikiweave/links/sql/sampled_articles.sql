-- One row per article in a sample of a split, with its sections' texts and its anchors.
WITH sampled AS (
    SELECT title
    FROM articles
    WHERE (COALESCE(fold, -1) BETWEEN :first_fold AND :last_fold) = :inside
        AND CRC32(title) % :one_in = 0
),
texts AS (
    SELECT article, COLLECT_LIST(text) AS texts
    FROM sections
    WHERE article IN (SELECT title FROM sampled)
    GROUP BY article
),
anchors AS (
    SELECT article, COLLECT_LIST(anchor) AS anchors
    FROM links
    WHERE article IN (SELECT title FROM sampled)
    GROUP BY article
)
SELECT texts.texts, anchors.anchors
FROM texts
LEFT JOIN anchors ON anchors.article = texts.article
