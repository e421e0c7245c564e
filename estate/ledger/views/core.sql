-- Each key that was ever enrolled.
CREATE OR REPLACE TEMP VIEW editors AS
SELECT
    subject AS editor,
    sha256(body->'key') AS key,
    body->'key'->>'scheme' AS scheme,
    recorded AS enrolled,
    (SELECT min(recorded) FROM entries WHERE kind = 'Retired' AND subject = key) AS retired
FROM entries WHERE kind = 'Enrolled';

-- Each signature on a revision, a frame or a plan.
CREATE OR REPLACE TEMP VIEW signatures AS
SELECT
    seq,
    recorded,
    lower(replace(kind, 'Signed', '')) AS signed,
    body->>'topic' AS topic,
    coalesce(body->>'revision', subject) AS digest,
    editor
FROM entries JOIN editors ON key = (body->'signature'->>'key')
WHERE kind = 'PlanSigned' OR (kind IN ('RevisionSigned', 'FrameSigned') AND (body->>'plan') IS NULL);

-- Each page that was taken over from an existing site, with the signed plan that lists it.
CREATE OR REPLACE TEMP VIEW adoptions AS
SELECT seq, recorded, subject AS topic, body->>'revision' AS revision, body->>'plan' AS plan
FROM entries WHERE kind = 'RevisionSigned' AND (body->>'plan') IS NOT NULL;

-- Each revision, in Markdown.
CREATE OR REPLACE TEMP VIEW revisions AS
SELECT
    digest AS revision,
    decode(body)->>'topic' AS topic,
    decode(body)->>'title' AS title,
    decode(body)->>'description' AS description,
    decode(body)->>'body' AS body
FROM objects WHERE kind = 'Revision';

-- Each passage that a revision cites.
CREATE OR REPLACE TEMP VIEW citations AS
SELECT
    digest AS revision,
    cited.key AS label,
    cited.value->'source'->>'name' AS source,
    cited.value->>'snapshot' AS snapshot,
    (cited.value->>'page')::INTEGER AS page,
    cited.value->>'text' AS passage
FROM (SELECT digest, decode(body) AS revision FROM objects WHERE kind = 'Revision'),
    json_each(revision->'citations') AS cited;

-- Each attempt by a writer.
CREATE OR REPLACE TEMP VIEW drafts AS
SELECT
    seq,
    recorded,
    subject AS topic,
    body->>'revision' AS revision,
    body->>'writer' AS writer,
    (body->>'attempt')::INTEGER AS attempt,
    coalesce(json_array_length(body->'findings'), 0) AS findings
FROM entries WHERE kind = 'Drafted';

-- Each time an article was queued (no findings) or held.
CREATE OR REPLACE TEMP VIEW assessments AS
SELECT
    seq,
    recorded,
    subject AS topic,
    body->>'revision' AS revision,
    body->>'$.findings[*].message' AS findings,
    body->>'checks' AS checks
FROM entries WHERE kind = 'Assessed';

-- Each claim of each assessed revision. `supported` is NULL for an own or adopted statement.
CREATE OR REPLACE TEMP VIEW claims AS
SELECT
    topic,
    revision,
    item->'claim'->>'anchor' AS anchor,
    item->'claim'->>'text' AS claim,
    coalesce((item->>'adopted')::BOOLEAN, false) AS adopted,
    (item->'verdict'->>'supported')::BOOLEAN AS supported,
    (item->'verdict'->>'score')::DOUBLE AS score,
    item->'verdict'->>'model' AS model,
    item->'verdict'->>'reason' AS reason
FROM (
    SELECT topic, revision, unnest(decode(body)->'$.checks[*]') AS item
    FROM (SELECT topic, revision, arg_max(checks, seq) AS digest FROM assessments GROUP BY ALL)
    JOIN objects USING (digest)
);

-- Each source, as it was last read.
CREATE OR REPLACE TEMP VIEW sources AS
SELECT
    subject AS source,
    recorded,
    body->>'state' AS state,
    body->>'snapshot' AS snapshot,
    body->>'reason' AS reason
FROM entries WHERE kind = 'Fetched'
QUALIFY seq = max(seq) OVER (PARTITION BY subject);

-- Each address that a topic or hub has been given.
CREATE OR REPLACE TEMP VIEW addresses AS
SELECT seq, recorded, subject AS topic, body->>'address' AS address
FROM entries WHERE kind = 'Addressed';

-- Each release that passed its live check.
CREATE OR REPLACE TEMP VIEW releases AS
SELECT seq, recorded, subject AS release FROM entries WHERE kind = 'WentLive';

-- Each time an address was seen to answer differently than before.
CREATE OR REPLACE TEMP VIEW observations AS
SELECT
    seq,
    recorded,
    subject AS address,
    (body->>'status')::INTEGER AS status,
    body->>'location' AS location,
    body->>'topic' AS topic,
    body->>'revision' AS revision,
    body->>'release' AS release,
    body->>'fault' AS fault,
    coalesce((body->>'local')::BOOLEAN, false) AS local
FROM entries WHERE kind = 'Observed';

-- Each article as it was last seen served.
CREATE OR REPLACE TEMP VIEW served AS
SELECT recorded, address, topic, revision, release, local FROM observations
QUALIFY seq = max(seq) OVER (PARTITION BY address) AND revision IS NOT NULL AND fault IS NULL;

-- Each paid call, in dollars. One whose outcome is unknown counts at its reservation.
CREATE OR REPLACE TEMP VIEW spend AS
SELECT
    reserved.recorded,
    reserved.body->>'payee' AS payee,
    nullif(reserved.body->>'topic', '') AS topic,
    (reserved.body->>'night')::DATE AS night,
    coalesce(settled.body->>'cost', reserved.body->>'amount')::DOUBLE AS cost,
    settled.seq IS NOT NULL AS settled
FROM (FROM entries WHERE kind = 'Reserved') AS reserved
LEFT JOIN (FROM entries WHERE kind = 'Settled') AS settled USING (subject);
