-- Each topic's text: the revision that is served, or else the last one assessed or signed.
CREATE OR REPLACE TEMP VIEW articles AS
SELECT topic, revision, title, description, body
FROM (
    SELECT topic, arg_max(revision, rank) AS revision
    FROM (
        SELECT topic, revision, (1, 0) AS rank FROM served
        UNION ALL
        SELECT subject, body->>'revision', (0, seq) FROM entries
        WHERE kind IN ('Assessed', 'RevisionSigned')
    )
    GROUP BY topic
) JOIN revisions USING (topic, revision);

-- Each section of each article, in Markdown. The text above the first has an empty anchor.
CREATE OR REPLACE TEMP VIEW sections AS
SELECT topic, regexp_extract(text, '^[^\n]*\{#([^}\s]+)\}', 1) AS anchor, text
FROM (SELECT topic, unnest(regexp_split_to_array(chr(10) || body, '\n## ')) AS text FROM articles);

-- Each link from an article to a topic. `anchor` is empty for a link to the whole page.
CREATE OR REPLACE TEMP VIEW links AS
SELECT DISTINCT topic, split_part(link, '#', 1) AS target, split_part(link, '#', 2) AS anchor
FROM (
    SELECT topic, unnest(regexp_extract_all(body, '\](?:\(|: )<?topic:([^\s)>]+)', 1)) AS link
    FROM articles
);

-- Each query of a written topic, with the words of it that its section lacks. A query that has
-- no section is held against the whole page, and one of a subsection against the section around it.
-- The title, description and lead always count.
CREATE OR REPLACE TEMP VIEW answers AS
-- A word is looked for without its ending, and with either of -ise and -ize.
WITH parts AS (
    SELECT topic, anchor, string_agg(text, ' ') AS text
    FROM (SELECT topic, unnest(regexp_extract_all(text, '\{#([^}\s]+)\}', 1)) AS anchor, text FROM sections)
    GROUP BY ALL
    UNION ALL SELECT topic, '', body FROM articles
), texts AS (
    SELECT topic, anchor, translate(lower(concat_ws(
        ' ', title, description, split_part(body, chr(10) || '## ', 1), text
    )), 'z’', 's''') AS text
    FROM parts JOIN articles USING (topic)
), asked AS (
    SELECT query, topic, coalesce(anchor, '') AS anchor, searches, list_filter(
        regexp_extract_all(query, '[\pL\pN]{3,}'),
        lambda word: NOT regexp_full_match(word, 'the|and|for|are|was|how|why|who|what|when|where|'
            'which|does|did|can|should|would|could|will|with|from|into|that|this|you|your|have|has|'
            'much|many|not|about|between|versus|mean|means|meaning|explained')
    ) AS words
    FROM demand WHERE topic IS NOT NULL
)
SELECT query, topic, asked.anchor, searches, list_filter(words, lambda word: NOT contains(
    coalesce(text, ''), regexp_replace(replace(word, 'z', 's'), '^(.{3,}?)(ing|ed|ies|es|s|e|y)$', '\1')
)) AS missing
FROM asked SEMI JOIN articles USING (topic) LEFT JOIN texts USING (topic, anchor);

-- Each row of `demand_pages`, with its URL as an address.
CREATE OR REPLACE TEMP VIEW demand_addresses AS
SELECT export, query, coalesce(try(url_decode(path)), path) AS address, impressions, clicks, position
FROM (SELECT *, regexp_replace(url, '^(https?://)?[^/]*|[?#].*', '', 'g') AS path FROM demand_pages);

-- Each address that search engines show for a query, from each provider's newest export that
-- names pages. A series of days counts as one export of its last 90.
CREATE OR REPLACE TEMP VIEW rankings AS
WITH exports AS (
    SELECT export FROM demand_sources SEMI JOIN demand_pages USING (export)
    WINDOW newest AS (
        PARTITION BY provider ORDER BY daily DESC, coalesce(last_day, imported) DESC, batch DESC
    )
    QUALIFY row_number() OVER newest = 1 OR daily AND last_day > first(last_day) OVER newest - 90
)
SELECT
    query,
    address,
    sum(impressions)::BIGINT AS impressions,
    sum(clicks)::BIGINT AS clicks,
    round(min(position), 2) AS position
FROM demand_addresses SEMI JOIN exports USING (export)
GROUP BY ALL;
