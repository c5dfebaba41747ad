-- One row per pair of titles, from wikis a and b, that head sections about the same concept.
WITH a AS (
    SELECT concept, key, AVG(position) AS position
    FROM outlines_a
    WHERE concept IN (SELECT concept FROM outlines_b) AND key IN (SELECT key FROM titles_a)
    GROUP BY concept, key
),
b AS (
    SELECT concept, key, AVG(position) AS position
    FROM outlines_b
    WHERE concept IN (SELECT concept FROM outlines_a) AND key IN (SELECT key FROM titles_b)
    GROUP BY concept, key
),
together AS (
    SELECT
        a.key AS key_a,
        b.key AS key_b,
        COUNT(*) AS articles,
        AVG(ABS(a.position - b.position)) AS position_gap
    FROM a
    JOIN b ON b.concept = a.concept
    GROUP BY a.key, b.key
),
totals_a AS (SELECT key, COUNT(*) AS articles FROM a GROUP BY key),
totals_b AS (SELECT key, COUNT(*) AS articles FROM b GROUP BY key),
shared AS (SELECT COUNT(DISTINCT concept) AS articles FROM a),
counted AS (
    SELECT
        together.*,
        totals_a.articles AS articles_a,
        totals_b.articles AS articles_b,
        together.articles / (totals_a.articles + totals_b.articles) AS strength
    FROM together
    JOIN totals_a ON totals_a.key = key_a
    JOIN totals_b ON totals_b.key = key_b
),
ranked AS (
    SELECT
        *,
        ROW_NUMBER() OVER (PARTITION BY key_a ORDER BY strength DESC, key_b) AS rank_a,
        ROW_NUMBER() OVER (PARTITION BY key_b ORDER BY strength DESC, key_a) AS rank_b
    FROM counted
)
SELECT
    key_a,
    key_b,
    ranked.articles,
    articles_a,
    articles_b,
    shared.articles AS shared_articles,
    CAST(position_gap AS FLOAT) AS position_gap
FROM ranked
CROSS JOIN shared
-- Each title keeps its strongest partners, so that rows follow titles and not articles.
WHERE rank_a <= :partners OR rank_b <= :partners OR shared.articles <= :all_partners_up_to
ORDER BY key_a, key_b
