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

-- Each outermost section of each article, in Markdown, with its subsections. The text above the
-- first has an empty anchor.
CREATE OR REPLACE TEMP VIEW sections AS
-- A heading is known by its anchor, which a comment in a listing does not have.
WITH split AS (
    SELECT topic, string_split(regexp_replace(
        chr(10) || body, '\n(#{2,6} [^\n]*\{#[^}\s]+\})', chr(10) || chr(30) || '\1', 'g'
    ), chr(30)) AS texts
    FROM articles
), parts AS (
    SELECT topic, place, text, nullif(len(regexp_extract(text, '^#+')), 0) AS level
    FROM (SELECT topic, unnest(texts) AS text, generate_subscripts(texts, 1) AS place FROM split)
), placed AS (
    SELECT *, count(*) FILTER (opens) OVER (PARTITION BY topic ORDER BY place) AS section
    FROM (SELECT *, level = min(level) OVER (PARTITION BY topic ORDER BY place) AS opens FROM parts)
)
SELECT
    topic,
    regexp_extract(arg_min(text, place), '^#[^\n]*\{#([^}\s]+)\}', 1) AS anchor,
    ltrim(string_agg(text, '' ORDER BY place), '# ') AS text
FROM placed GROUP BY topic, section;

-- Each link from an article to a topic. `anchor` is empty for a link to the whole page.
CREATE OR REPLACE TEMP VIEW links AS
SELECT DISTINCT topic, split_part(link, '#', 1) AS target, split_part(link, '#', 2) AS anchor
FROM (
    SELECT topic, unnest(regexp_extract_all(body, '\](?:\(|: )<?topic:([^\s)>]+)', 1)) AS link
    FROM articles
);

-- Each query of a written topic, with the section it goes to and the words of it that are nowhere
-- on the page. The title, description, headings and code count; anchors and links' addresses do not.
CREATE OR REPLACE TEMP VIEW answers AS
-- A word is looked for without its ending, and with either of -ise and -ize.
WITH texts AS (
    SELECT topic, translate(lower(concat_ws(
        ' ', title, description, regexp_replace(body, '\{#[^}\s]+\}|\]\([^\s)]*\)', ' ', 'g')
    )), 'z’', 's''') AS text
    FROM articles
), asked AS (
    SELECT query, topic, coalesce(anchor, '') AS anchor, searches, list_filter(
        regexp_extract_all(query, '[\pL\pN]{3,}'),
        lambda word: NOT regexp_full_match(word, 'the|and|for|are|was|how|why|who|what|when|where|'
            'which|does|did|can|should|would|could|will|with|from|into|that|this|you|your|have|has|'
            'much|many|not|about|between|versus|mean|means|meaning|explained')
    ) AS words
    FROM demand WHERE topic IS NOT NULL
)
SELECT query, topic, anchor, searches, list_filter(words, lambda word: NOT contains(
    text, regexp_replace(replace(word, 'z', 's'), '^(.{3,}?)(ing|ed|ies|es|s|e|y)$', '\1')
)) AS missing
FROM asked JOIN texts USING (topic);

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
