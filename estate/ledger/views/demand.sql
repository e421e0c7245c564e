-- The files and pulls whose demand counts, each with its latest import.
CREATE OR REPLACE TEMP VIEW demand_sources AS
SELECT * FROM demand_imports
QUALIFY export IS NOT NULL AND batch = max(batch) OVER (PARTITION BY source);

-- Each query as it stands: its route, and a month's figures.
CREATE OR REPLACE TEMP VIEW demand AS
-- Exports overlap in time, so they are never added: of each provider's, the newest with a figure
-- for the query counts. A series of days counts as one export of its last 90. Impressions add up
-- across search engines, while volumes are rival estimates of one number.
WITH dated AS (
    SELECT * FROM demand_sources
    QUALIFY NOT daily OR last_day > max(last_day) OVER (PARTITION BY provider, daily) - 90
), parts AS (
    SELECT
        export, provider, daily,
        CASE WHEN daily THEN 0 ELSE dense_rank() OVER (ORDER BY export) END AS series,
        CASE WHEN daily THEN max(last_day) OVER whole ELSE coalesce(last_day, imported) END AS day,
        CASE WHEN daily THEN count(*) OVER whole ELSE last_day - first_day + 1 END AS days
    FROM (SELECT DISTINCT ON (export) * FROM dated ORDER BY export, batch)
    WINDOW whole AS (PARTITION BY provider, daily)
), monthly AS (
    SELECT
        query, provider, day,
        sum(impressions) * 30 / coalesce(days, 30) AS impressions,
        sum(clicks) * 30 / coalesce(days, 30) AS clicks,
        max(volume) AS volume,
        weighted_avg(position, greatest(impressions, 1)) AS position,
        min(intent) AS intent
    FROM demand_figures JOIN parts USING (export)
    GROUP BY query, provider, series, day, days
), newest AS (
    SELECT * FROM monthly
    QUALIFY row_number() OVER (
        PARTITION BY query, provider
        ORDER BY coalesce(impressions, volume) IS NULL, day DESC, impressions DESC, volume DESC
    ) = 1
), figures AS (
    SELECT
        query,
        ceil(sum(impressions))::BIGINT AS impressions,
        round(sum(clicks))::BIGINT AS clicks,
        max(volume) AS volume,
        round(min(position), 2) AS position,
        min(intent) AS intent
    FROM newest GROUP BY query
), routes AS (
    SELECT * FROM demand_routes
    SEMI JOIN (SELECT query, max(batch) AS batch FROM demand_routes GROUP BY query)
    USING (query, batch)
)
SELECT
    query, outcome, reason, topic, anchor, cluster, nearest, score,
    coalesce(figures.intent, routes.intent) AS intent,
    greatest(impressions, volume) AS searches,
    impressions, clicks, volume, position
FROM figures JOIN routes USING (query);
