-- One row per section of the articles that are not too long to count.
SELECT *
FROM outlines
WHERE article NOT IN (SELECT article FROM long_articles)
ORDER BY article, section
