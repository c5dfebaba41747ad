-- One row per article of a wiki that one of its partners has too.
SELECT title
FROM articles
WHERE NOT disambiguation AND concept IN (SELECT concept FROM partners WHERE NOT disambiguation)
ORDER BY page
