-- One row per pair of titles, from wikis a and b, that head sections about the same concept.
WITH a AS (
    SELECT concept, key, AVG(position) AS position, AVG(size) AS size
    FROM outlines_a
    WHERE concept IN (SELECT concept FROM outlines_b) AND key IN (SELECT key FROM titles_a)
    GROUP BY concept, key
),
b AS (
    SELECT concept, key, AVG(position) AS position, AVG(size) AS size
    FROM outlines_b
    WHERE concept IN (SELECT concept FROM outlines_a) AND key IN (SELECT key FROM titles_b)
    GROUP BY concept, key
),
linked_a AS (SELECT concept, key, COUNT(*) AS links FROM title_links_a GROUP BY concept, key),
linked_b AS (SELECT concept, key, COUNT(*) AS links FROM title_links_b GROUP BY concept, key),
linked_by_both AS (
    SELECT x.concept, x.key AS key_a, y.key AS key_b, COUNT(*) AS links
    FROM title_links_a AS x
    JOIN title_links_b AS y ON y.concept = x.concept AND y.target_concept = x.target_concept
    GROUP BY x.concept, x.key, y.key
),
together AS (
    SELECT
        a.key AS key_a,
        b.key AS key_b,
        COUNT(*) AS articles,
        AVG(ABS(a.position - b.position)) AS position_gap,
        AVG(ABS(a.size - b.size)) AS size_gap,
        -- Null unless both sections have links: a section without any is no evidence.
        AVG(
            COALESCE(common.links, 0)
            / (linked_a.links + linked_b.links - COALESCE(common.links, 0))
        ) AS link_overlap
    FROM a
    JOIN b ON b.concept = a.concept
    LEFT JOIN linked_a ON linked_a.concept = a.concept AND linked_a.key = a.key
    LEFT JOIN linked_b ON linked_b.concept = b.concept AND linked_b.key = b.key
    LEFT JOIN linked_by_both AS common
        ON common.concept = a.concept AND common.key_a = a.key AND common.key_b = b.key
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
    CAST(position_gap AS FLOAT) AS position_gap,
    CAST(size_gap AS FLOAT) AS size_gap,
    CAST(link_overlap AS FLOAT) AS link_overlap
FROM ranked
CROSS JOIN shared
-- Large wikis keep each title's strongest partners, so that rows follow titles and not articles.
WHERE rank_a <= 40 OR rank_b <= 40 OR shared.articles <= 20000
ORDER BY key_a, key_b
