-- The home page and each article and hub, as it last answered, with its last revision.
CREATE OR REPLACE TEMP VIEW pages AS
SELECT
    address, topic, status, fault,
    CASE WHEN fault IS NULL THEN revision
        ELSE arg_max(revision, seq) OVER (PARTITION BY address) END AS revision
FROM observations
QUALIFY seq = max(seq) OVER (PARTITION BY address) AND (topic IS NOT NULL OR address = '/');

-- What the frame of the live release says of each topic.
CREATE OR REPLACE TEMP VIEW labels AS
SELECT
    label->>0 AS topic,
    label->1->>'cluster' AS cluster,
    coalesce(label->1->>'ring', 'core') AS ring,
    label->1->>'parent' AS parent
FROM (
    SELECT unnest(decode(body)->'$.labels[*]') AS label FROM objects
    WHERE digest = (
        SELECT decode(body)->>'frame' FROM objects
        WHERE digest = (SELECT arg_max(release, seq) FROM releases)
    )
);

-- Each link from one served article to another.
CREATE OR REPLACE TEMP VIEW served_links AS
SELECT DISTINCT topic, target FROM links
WHERE topic != target AND topic IN (SELECT topic FROM served) AND target IN (SELECT topic FROM served);

-- The share of the searches for its queries in which the site ranks in the first ten, among
-- the queries that have a position.
CREATE OR REPLACE TEMP VIEW axis_ranking AS
SELECT
    address,
    100 * weighted_avg((position <= 10)::INTEGER, searches) AS score,
    arg_max(format('"{}" ranks {:.0f}', query, position), searches) FILTER (position > 10) AS finding
FROM demand JOIN pages USING (topic) WHERE position IS NOT NULL AND searches > 0
GROUP BY address;

-- Its clicks, as a share of those that the whole site gets from as many impressions at like
-- positions. Unknown where fewer than five would be expected.
CREATE OR REPLACE TEMP VIEW axis_clicks AS
WITH expected AS (
    SELECT topic, clicks, impressions * sum(clicks) OVER band / sum(impressions) OVER band AS usual
    FROM demand
    WHERE topic IS NOT NULL AND impressions > 0 AND clicks IS NOT NULL AND position >= 1
    WINDOW band AS (PARTITION BY floor(log2(position)))
)
SELECT
    address,
    least(100, 100 * sum(clicks) / sum(usual)) AS score,
    format('clicks are {} a month, and {:.0f} would be usual', sum(clicks), sum(usual)) AS finding
FROM expected JOIN pages USING (topic) GROUP BY address HAVING sum(usual) >= 5;

-- The share of the impressions for its queries that go to it, and not to another page of the
-- site. Needs an export that names pages.
CREATE OR REPLACE TEMP VIEW axis_focus AS
SELECT
    pages.address,
    100 * weighted_avg((NOT rival)::INTEGER, weight) AS score,
    arg_max(format('{} is shown for "{}"', shown, query), weight) FILTER (rival) AS finding
FROM (SELECT query, address AS shown, greatest(impressions, 1) AS weight FROM rankings)
JOIN (SELECT query, topic FROM demand) USING (query) JOIN pages USING (topic),
    LATERAL (SELECT rtrim(shown, '/') != rtrim(pages.address, '/') AS rival)
GROUP BY pages.address;

-- The share of the searches for its queries whose every word is somewhere on the page. A
-- query with no figure counts as one search.
CREATE OR REPLACE TEMP VIEW axis_answers AS
SELECT
    address,
    100 * weighted_avg((len(missing) = 0)::INTEGER, greatest(searches, 1)) AS score,
    arg_max(format('the page lacks "{}" of "{}"', missing[1], query), greatest(searches, 1))
        FILTER (len(missing) > 0) AS finding
FROM answers JOIN pages USING (topic) GROUP BY address;

-- The share of its outermost sections that have at least 40 words, with their subsections.
CREATE OR REPLACE TEMP VIEW axis_depth AS
SELECT
    address,
    100 * avg((words >= 40)::INTEGER) AS score,
    format('#{} has {} words', arg_min(anchor, words), min(words)) AS finding
FROM (
    SELECT topic, anchor, len(regexp_split_to_array(trim(text), '\s+')) AS words
    FROM sections WHERE anchor != ''
) JOIN pages USING (topic)
GROUP BY address;

-- Of the searches that come closer to it than to any other topic, the share that has a page.
CREATE OR REPLACE TEMP VIEW axis_neighbours AS
SELECT
    address,
    100 * weighted_avg((outcome = 'topic')::INTEGER, greatest(searches, 1)) AS score,
    arg_max(format('"{}" has no page', query), greatest(searches, 1))
        FILTER (outcome = 'gap') AS finding
FROM demand JOIN pages ON pages.topic = coalesce(demand.topic, nearest) WHERE outcome != 'out'
GROUP BY address;

-- The share of its claims that a source was found to support. An editor's own statements are
-- the rest. Unknown for a page that was never verified.
CREATE OR REPLACE TEMP VIEW axis_support AS
SELECT
    address,
    100 * avg(coalesce(supported, false)::INTEGER) AS score,
    format('{} of {} claims rest on no source', count(*) - count(*) FILTER (supported), count(*))
        AS finding
FROM claims JOIN pages USING (revision) GROUP BY address;

-- The verifier's score for the least certain of its cited claims. An exact match has 100.
CREATE OR REPLACE TEMP VIEW axis_certainty AS
SELECT
    address,
    100 * min(score) AS score,
    format('"{}" is the least certain claim', arg_min(claim, score)) AS finding
FROM claims JOIN pages USING (revision) WHERE score IS NOT NULL GROUP BY address;

-- How many sources it cites: none has 0, one 50, two 75, and three or more 100.
CREATE OR REPLACE TEMP VIEW axis_breadth AS
SELECT
    address,
    [0, 50, 75, 100][least(count(DISTINCT source), 3) + 1] AS score,
    ['no source is', 'one source is', 'two sources are'][count(DISTINCT source) + 1] || ' cited'
        AS finding
FROM pages LEFT JOIN citations USING (revision) WHERE revision IS NOT NULL GROUP BY address;

-- The time since an editor signed it: 100 for half a year, then falling evenly to 0 at two
-- years.
CREATE OR REPLACE TEMP VIEW axis_age AS
SELECT
    address,
    least(100, greatest(0, 100 * (730 - (current_date - max(recorded)::DATE)) / (730 - 183))) AS score,
    format('the last signature is of {}', max(recorded)::DATE) AS finding
FROM pages JOIN signatures ON digest = revision GROUP BY address;

-- The share of its cited passages that their sources, as last read, still have word for word.
CREATE OR REPLACE TEMP VIEW axis_passages AS
WITH cited AS (
    SELECT address, source, passage, citations.snapshot AS old, sources.snapshot AS new
    FROM pages JOIN citations USING (revision) JOIN sources USING (source) WHERE state = 'ok'
), compared AS (
    SELECT address, source, true AS stands FROM cited WHERE old = new
    UNION ALL
    SELECT address, source, contains(decode(body)->>'text', passage)
    FROM cited JOIN objects ON digest = new WHERE old != new
)
SELECT
    address,
    100 * avg(stands::INTEGER) AS score,
    min(source) FILTER (NOT stands) || ' has changed' AS finding
FROM compared GROUP BY address;

-- The share of its sources that could be read when they were last tried.
CREATE OR REPLACE TEMP VIEW axis_sources AS
SELECT
    address,
    100 * avg((state = 'ok')::INTEGER) AS score,
    min(format('{} is {}', source, state)) FILTER (state != 'ok') AS finding
FROM (SELECT DISTINCT address, source FROM pages JOIN citations USING (revision))
JOIN sources USING (source)
GROUP BY address;

-- How many other served articles link to it in their text: none has 0, one 50, two 75, and
-- three or more 100.
CREATE OR REPLACE TEMP VIEW axis_inbound AS
SELECT
    address,
    [0, 50, 75, 100][least(count(target), 3) + 1] AS score,
    ['no article links', 'one article links', 'two articles link'][count(target) + 1] || ' to it'
        AS finding
FROM pages LEFT JOIN served_links ON target = pages.topic WHERE revision IS NOT NULL
GROUP BY address;

-- The share of its links to topics whose topic has a page. The others are shown as plain text.
CREATE OR REPLACE TEMP VIEW axis_outbound AS
SELECT
    address,
    100 * avg(lands::INTEGER) AS score,
    min(format('the link to "{}" has no page', target)) FILTER (NOT lands) AS finding
FROM (SELECT topic, target, target IN (SELECT topic FROM pages) AS lands FROM links)
JOIN pages USING (topic)
GROUP BY address;

-- Whether its text leads toward the centre of the map: from an outer page to any core page, and
-- from a core page to its parent. Unknown for a core page with no parent.
CREATE OR REPLACE TEMP VIEW axis_inward AS
WITH leading_in AS (
    SELECT topic FROM served_links JOIN labels AS here USING (topic)
    JOIN (SELECT topic AS target, ring FROM labels) AS there USING (target)
    WHERE CASE here.ring WHEN 'outer' THEN there.ring = 'core' ELSE target = parent END
)
SELECT
    address,
    100 * (topic IN (FROM leading_in))::INTEGER AS score,
    CASE ring WHEN 'outer' THEN 'the text has no link to a core page'
        ELSE format('the text has no link to its parent, "{}"', parent) END AS finding
FROM pages JOIN labels USING (topic)
WHERE revision IS NOT NULL AND (ring = 'outer' OR parent IS NOT NULL);

-- Whether it answered exactly as built when it was last asked.
CREATE OR REPLACE TEMP VIEW axis_response AS
SELECT address, 100 * (fault IS NULL)::INTEGER AS score, 'the last check found ' || fault AS finding
FROM pages;

-- The share of the addresses which redirect to it that answered rightly when last asked.
-- Unknown if none does.
CREATE OR REPLACE TEMP VIEW axis_redirects AS
SELECT
    pages.address,
    100 * avg((old.fault IS NULL)::INTEGER) AS score,
    min(old.address || ' was found ' || old.fault) AS finding
FROM (
    SELECT
        address,
        arg_max_null(fault, seq) AS fault,
        arg_max_null(location, seq) FILTER (fault IS NULL) AS location
    FROM observations GROUP BY address
) AS old
JOIN pages ON pages.address = try(url_decode(split_part(location, '#', 1)))
GROUP BY pages.address;

-- A third each for a title of at most 60 characters, a title that no other page has, and a
-- description of 50 to 160 characters.
CREATE OR REPLACE TEMP VIEW axis_snippet AS
SELECT address, 100 - 100 * len(faults) / 3 AS score, array_to_string(faults, '; ') AS finding
FROM (
    SELECT address, list_filter([
        CASE WHEN len(heading) > 60 THEN format('the title has {} characters', len(heading)) END,
        CASE WHEN count(*) OVER (PARTITION BY lower(heading)) > 1 THEN 'the title is used twice' END,
        CASE WHEN len(summary) NOT BETWEEN 50 AND 160
            THEN format('the description has {} characters', len(summary)) END
    ], lambda fault: fault IS NOT NULL) AS faults
    FROM (
        SELECT
            address,
            regexp_replace(title, '\[\^[^\]]*\]|[\\*`]', '', 'g') AS heading,
            regexp_replace(description, '\[\^[^\]]*\]|[\\*`]', '', 'g') AS summary
        FROM pages JOIN revisions USING (revision)
    )
);

-- Each page's score from 0 to 100 on each axis, and the worst thing that the axis found. Where an
-- axis has no data there is no row.
CREATE OR REPLACE TEMP VIEW scorecard AS
SELECT address, axis, round(score)::INTEGER AS score, CASE WHEN score < 100 THEN finding END AS finding
FROM (
    SELECT 'ranking' AS axis, * FROM axis_ranking
    UNION ALL SELECT 'clicks', * FROM axis_clicks
    UNION ALL SELECT 'focus', * FROM axis_focus
    UNION ALL SELECT 'answers', * FROM axis_answers
    UNION ALL SELECT 'depth', * FROM axis_depth
    UNION ALL SELECT 'neighbours', * FROM axis_neighbours
    UNION ALL SELECT 'support', * FROM axis_support
    UNION ALL SELECT 'certainty', * FROM axis_certainty
    UNION ALL SELECT 'breadth', * FROM axis_breadth
    UNION ALL SELECT 'age', * FROM axis_age
    UNION ALL SELECT 'passages', * FROM axis_passages
    UNION ALL SELECT 'sources', * FROM axis_sources
    UNION ALL SELECT 'inbound', * FROM axis_inbound
    UNION ALL SELECT 'outbound', * FROM axis_outbound
    UNION ALL SELECT 'inward', * FROM axis_inward
    UNION ALL SELECT 'response', * FROM axis_response
    UNION ALL SELECT 'redirects', * FROM axis_redirects
    UNION ALL SELECT 'snippet', * FROM axis_snippet
);
