-- Each topic that work has begun on: when it first reached each stage, and what it has cost.
-- Adopting a page is not work on it. `mapped` is the ledger's first word of it. `first_impression`
-- needs an export that names pages, and is the last day of the first one to show the page after it
-- was served. `edits` are the versions that a person saved outside the review application.
CREATE OR REPLACE TEMP VIEW progress AS
WITH named AS (
    SELECT subject AS topic, recorded FROM entries
    WHERE kind IN ('Drafted', 'Assessed', 'RevisionSigned')
        AND coalesce(body->>'revision', '') NOT IN (SELECT revision FROM adoptions)
    UNION ALL SELECT topic, recorded FROM spend WHERE topic IS NOT NULL
), known AS (
    FROM named
    UNION ALL
    SELECT unnest(decode(objects.body)->>'$.labels[*][0]'), recorded
    FROM entries JOIN objects ON digest = subject WHERE entries.kind = 'FrameSigned'
    UNION ALL
    SELECT topic, recorded
    FROM (SELECT topic, min(batch) AS seq FROM demand_routes GROUP BY topic) JOIN entries USING (seq)
), first_served AS (
    SELECT topic, min(recorded) AS served FROM observations
    WHERE revision IN (SELECT digest FROM signatures) GROUP BY topic
), first_shown AS (
    SELECT topic, min(day) AS first_impression
    FROM (
        SELECT DISTINCT address, coalesce(last_day, imported) AS day
        FROM demand_addresses JOIN demand_imports USING (export) WHERE impressions > 0
    )
    JOIN addresses USING (address) JOIN first_served USING (topic)
    WHERE day >= served::DATE GROUP BY topic
)
SELECT
    topic, mapped, queued, signed, served, first_impression,
    split_part(regexp_replace(writer, ' \(setup .*', ''), ',', 1) AS writer,
    coalesce(drafts, 0) AS drafts,
    coalesce(edits, 0) AS edits,
    coalesce(cost, 0) AS cost
FROM (SELECT topic, min(recorded) AS mapped FROM known SEMI JOIN named USING (topic) GROUP BY topic)
LEFT JOIN (
    SELECT topic, min(recorded) AS queued FROM assessments WHERE len(findings) = 0 GROUP BY topic
) USING (topic)
LEFT JOIN (SELECT topic, min(recorded) AS signed FROM signatures GROUP BY topic) USING (topic)
LEFT JOIN first_served USING (topic)
LEFT JOIN first_shown USING (topic)
LEFT JOIN (
    SELECT topic, arg_max(writer, seq) AS writer, count(*) AS drafts FROM drafts GROUP BY topic
) USING (topic)
LEFT JOIN (
    SELECT topic, count(*) AS edits
    FROM (SELECT *, lag(revision, 1, '') OVER (PARTITION BY topic ORDER BY seq) AS was FROM assessments)
    ANTI JOIN drafts USING (topic, revision)
    ANTI JOIN adoptions USING (topic, revision)
    ANTI JOIN (SELECT body->>'revision' AS was FROM entries WHERE kind = 'Decided') USING (was)
    WHERE revision != was GROUP BY topic
) USING (topic)
LEFT JOIN (SELECT topic, sum(cost) AS cost FROM spend GROUP BY topic) USING (topic);

-- What each model or service has been paid. `reworked` is the part spent on an article after it
-- was first queued or held, and `unserved` the part spent on articles that were never served.
CREATE OR REPLACE TEMP VIEW payees AS
SELECT
    payee,
    count(*) AS calls,
    sum(cost) AS cost,
    coalesce(sum(cost) FILTER (recorded > assessed), 0) AS reworked,
    coalesce(sum(cost) FILTER (topic IS NOT NULL AND seen IS NULL), 0) AS unserved,
    count(DISTINCT topic) FILTER (seen) AS served
FROM spend
LEFT JOIN (SELECT topic, min(recorded) AS assessed FROM assessments GROUP BY topic) USING (topic)
LEFT JOIN (SELECT DISTINCT topic, true AS seen FROM observations WHERE revision IS NOT NULL)
USING (topic)
GROUP BY payee;
