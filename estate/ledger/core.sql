-- One row. The id ties signatures and releases to this ledger.
CREATE TABLE identity (id VARCHAR NOT NULL, format INTEGER NOT NULL);

-- The chain. Each hash covers the entry and the hash before it.
CREATE TABLE entries (
    seq BIGINT NOT NULL,
    recorded TIMESTAMP NOT NULL, -- UTC
    kind VARCHAR NOT NULL,
    subject VARCHAR NOT NULL,
    body VARCHAR NOT NULL, -- JSON
    hash VARCHAR NOT NULL
);

-- Every other table is a batch table. Its first column is the `seq` of a `Batch` entry, which
-- holds the digest of the rows inserted with it.

-- Snapshots, revisions, frames, files and stage outputs, each named by the SHA-256 of its body.
CREATE TABLE objects (
    batch BIGINT NOT NULL,
    digest VARCHAR PRIMARY KEY,
    kind VARCHAR NOT NULL,
    body BLOB NOT NULL
);

-- The object that a stage returned, under the digest of its inputs.
CREATE TABLE outputs (
    batch BIGINT NOT NULL,
    inputs VARCHAR PRIMARY KEY,
    stage VARCHAR NOT NULL,
    digest VARCHAR NOT NULL
);
