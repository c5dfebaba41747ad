-- One row per level-2 section of the articles that are not too long to count.
SELECT *
FROM outlines
WHERE article NOT IN (SELECT article FROM long_articles)
ORDER BY article, top_section
