-- One row per pair of titles, from wikis a and b, that head sections about the same concept.
WITH a AS (
    SELECT *
    FROM title_uses_a
    WHERE concept IN (SELECT concept FROM title_uses_b) AND key IN (SELECT key FROM titles_a)
),
b AS (
    SELECT *
    FROM title_uses_b
    WHERE concept IN (SELECT concept FROM title_uses_a) AND key IN (SELECT key FROM titles_b)
),
-- A union, because DuckDB cannot spill a long chain of large joins within its limit.
evidence AS (
    SELECT
        a.key AS key_a,
        b.key AS key_b,
        1 AS articles,
        ABS(a.position - b.position) AS position_gap,
        ABS(a.size - b.size) AS size_gap,
        a.is_linked * b.is_linked AS both_linked,
        0D AS link_overlap
    FROM a
    JOIN b ON b.concept = a.concept
    UNION ALL
    SELECT x.key, y.key, 0, NULL, NULL, 0, COUNT(*) / (x.links + y.links - COUNT(*))
    FROM title_links_a AS x
    JOIN title_links_b AS y ON y.concept = x.concept AND y.target_concept = x.target_concept
    GROUP BY x.concept, x.key, y.key, x.links, y.links
),
together AS (
    SELECT
        key_a,
        key_b,
        CAST(SUM(articles) AS BIGINT) AS articles,
        AVG(position_gap) AS position_gap,
        AVG(size_gap) AS size_gap,
        -- Null unless both sections have links: a section without any is no evidence.
        SUM(link_overlap) / NULLIF(SUM(both_linked), 0) AS link_overlap
    FROM evidence
    GROUP BY key_a, key_b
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
    CAST(position_gap AS FLOAT) AS position_gap,
    CAST(size_gap AS FLOAT) AS size_gap,
    CAST(link_overlap AS FLOAT) AS link_overlap
FROM ranked
CROSS JOIN shared
-- Large wikis keep each title's strongest partners, so that rows follow titles and not articles.
WHERE rank_a <= 40 OR rank_b <= 40 OR shared.articles <= 20000
ORDER BY key_a, key_b
