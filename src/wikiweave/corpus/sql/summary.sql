-- One row per figure about one wiki's corpus.
SELECT 'total' AS kind, 'articles' AS name, COUNT(*) AS count FROM articles
UNION ALL
SELECT 'total', 'articles_with_concept', COUNT(concept) FROM articles
UNION ALL
SELECT 'total', 'disambiguation_pages', COUNT(*) FROM articles WHERE disambiguation
UNION ALL
SELECT 'total', 'redirects', COUNT(*) FROM targets WHERE is_redirect
UNION ALL
SELECT 'total', 'sections', COUNT(*) FROM sections
UNION ALL
SELECT 'dropped', 'repeated title', COUNT(*) - COUNT(DISTINCT title) FROM pages
UNION ALL
SELECT 'total', 'titles_with_several_concepts', COUNT(*) FROM concepts WHERE concepts_given > 1
UNION ALL
SELECT 'links', status, COUNT(*) FROM links GROUP BY status
