-- Search demand. Queries are recorded in lower case. NULL is unknown, which is not zero.

-- Each time a file in sources/demand/, or a pull, was found to hold something new.
CREATE TABLE demand_imports (
    batch BIGINT NOT NULL,
    source VARCHAR NOT NULL, -- a path below sources/, or `provider:part` for a pull
    export VARCHAR, -- the digest of its content; NULL once the file has been removed
    provider VARCHAR,
    daily BOOLEAN, -- one day of a series, whose days add up
    first_day DATE,
    last_day DATE,
    anonymised BIGINT, -- impressions in the provider's total that it names no query for
    imported DATE NOT NULL
);

-- One row for each query of each export. An export's rows are recorded once.
CREATE TABLE demand_figures (
    batch BIGINT NOT NULL,
    export VARCHAR NOT NULL,
    query VARCHAR NOT NULL,
    impressions BIGINT,
    clicks BIGINT,
    volume BIGINT, -- a month; the lower end of a range
    volume_high BIGINT,
    position DOUBLE,
    intent VARCHAR
);

-- One row for each page that ranks for a query, in the exports that say.
CREATE TABLE demand_pages (
    batch BIGINT NOT NULL,
    export VARCHAR NOT NULL,
    query VARCHAR NOT NULL,
    url VARCHAR NOT NULL,
    impressions BIGINT,
    clicks BIGINT,
    position DOUBLE
);

-- Every query, in the batch where it was first seen. Routing goes through it batch by batch.
CREATE TABLE demand_queries (batch BIGINT NOT NULL, query VARCHAR NOT NULL);

-- A query's first route, and each later change to it. A new score alone is not a change.
CREATE TABLE demand_routes (
    batch BIGINT NOT NULL,
    query VARCHAR NOT NULL,
    outcome VARCHAR NOT NULL, -- topic, gap or out
    reason VARCHAR NOT NULL,
    topic VARCHAR,
    anchor VARCHAR,
    cluster VARCHAR,
    nearest VARCHAR,
    score DOUBLE,
    intent VARCHAR
);
