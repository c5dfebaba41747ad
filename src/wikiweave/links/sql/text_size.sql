-- One row per wiki that is read: the articles of a split, and the bytes of their text.
SELECT
    COUNT(DISTINCT articles.title) AS articles,
    CAST(COALESCE(SUM(BIT_LENGTH(sections.text)), 0) / 8 AS BIGINT) AS text_bytes
FROM articles
JOIN sections ON sections.article = articles.title
WHERE (COALESCE(articles.fold, -1) BETWEEN :first_fold AND :last_fold) = :inside
