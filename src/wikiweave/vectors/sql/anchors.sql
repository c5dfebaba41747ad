-- One row per concept with a title in wikis a and b. Short titles are likeliest to be one word.
SELECT MIN(a.title) AS title_a, MIN(b.title) AS title_b, a.fold
FROM concepts_a AS a
JOIN concepts_b AS b ON b.concept = a.concept
GROUP BY a.concept, a.fold
ORDER BY LENGTH(title_a) + LENGTH(title_b), a.concept
LIMIT 100000
