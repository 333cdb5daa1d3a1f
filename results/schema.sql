-- Version 1 of the results database. A later version is a further script that alters this one.
--
-- Every key is a hash or a random name, never a row number, and rows only grow: that is what makes
-- merging idempotent and independent of order. Times are ISO 8601 in UTC.

CREATE TABLE campaign (
  id TEXT PRIMARY KEY NOT NULL,
  batch TEXT NOT NULL,
  command TEXT NOT NULL,
  seed TEXT NOT NULL,
  options TEXT NOT NULL,
  shard INTEGER,
  shard_count INTEGER,
  assay_version TEXT NOT NULL,
  mlir_version TEXT NOT NULL,
  z3_version TEXT NOT NULL,
  started TEXT NOT NULL,
  revision INTEGER NOT NULL DEFAULT 0,
  finished INTEGER NOT NULL DEFAULT 0,
  seconds REAL NOT NULL DEFAULT 0,
  cpu_seconds REAL NOT NULL DEFAULT 0,
  cases INTEGER NOT NULL DEFAULT 0,
  cases_checked INTEGER NOT NULL DEFAULT 0,
  patterns_fired INTEGER NOT NULL DEFAULT 0,
  patterns_total INTEGER NOT NULL DEFAULT 0,
  details TEXT NOT NULL DEFAULT '{}'
);

CREATE TABLE progress (
  campaign TEXT NOT NULL REFERENCES campaign,
  seconds REAL NOT NULL,
  cases_checked INTEGER NOT NULL,
  patterns_fired INTEGER NOT NULL,
  findings INTEGER NOT NULL,
  PRIMARY KEY (campaign, seconds)
) WITHOUT ROWID;

CREATE TABLE pattern_count (
  campaign TEXT NOT NULL REFERENCES campaign,
  pattern TEXT NOT NULL,
  attempts INTEGER NOT NULL,
  firings INTEGER NOT NULL,
  proved INTEGER NOT NULL,
  handles_lost INTEGER NOT NULL,
  PRIMARY KEY (campaign, pattern)
) WITHOUT ROWID;

CREATE TABLE proof (
  pattern TEXT NOT NULL,
  campaign TEXT NOT NULL REFERENCES campaign,
  time TEXT NOT NULL,
  verdict TEXT NOT NULL,
  scope TEXT NOT NULL,
  assumes TEXT NOT NULL,
  counts TEXT NOT NULL,
  PRIMARY KEY (pattern, campaign)
);

-- The columns from `hits` on sum up `sighting`, and the triggers below keep them.
CREATE TABLE finding (
  id TEXT PRIMARY KEY NOT NULL,
  pattern TEXT NOT NULL,
  kind TEXT NOT NULL,
  root_op TEXT NOT NULL,
  hits INTEGER NOT NULL DEFAULT 0,
  first_seen TEXT,
  first_campaign TEXT,
  last_seen TEXT,
  last_campaign TEXT
) WITHOUT ROWID;

CREATE TABLE sighting (
  finding TEXT NOT NULL REFERENCES finding,
  campaign TEXT NOT NULL REFERENCES campaign,
  hits INTEGER NOT NULL,
  first_seen TEXT NOT NULL,
  last_seen TEXT NOT NULL,
  PRIMARY KEY (campaign, finding)
) WITHOUT ROWID;

CREATE TRIGGER sighting_added AFTER INSERT ON sighting BEGIN
  UPDATE finding SET hits = hits + new.hits WHERE id = new.finding;
  UPDATE finding SET first_seen = new.first_seen, first_campaign = new.campaign
  WHERE id = new.finding
    AND (first_seen IS NULL OR (new.first_seen, new.campaign) < (first_seen, first_campaign));
  UPDATE finding SET last_seen = new.last_seen, last_campaign = new.campaign
  WHERE id = new.finding
    AND (last_seen IS NULL OR (new.last_seen, new.campaign) > (last_seen, last_campaign));
END;

CREATE TRIGGER sighting_grown AFTER UPDATE ON sighting BEGIN
  UPDATE finding SET hits = hits + new.hits - old.hits WHERE id = new.finding;
  UPDATE finding SET last_seen = new.last_seen, last_campaign = new.campaign
  WHERE id = new.finding AND (new.last_seen, new.campaign) > (last_seen, last_campaign);
END;

-- `rank` orders the variants of a finding, best first. `form` is empty if it was not reduced.
CREATE TABLE variant (
  finding TEXT NOT NULL REFERENCES finding,
  form TEXT NOT NULL,
  depends_on TEXT NOT NULL,
  rank TEXT NOT NULL,
  campaign TEXT NOT NULL REFERENCES campaign,
  op_count INTEGER,
  runner TEXT,
  runner_message TEXT,
  message TEXT NOT NULL,
  recipe TEXT NOT NULL,
  program TEXT NOT NULL,
  before TEXT,
  after TEXT,
  witness TEXT,
  UNIQUE (finding, form, depends_on)
);
CREATE INDEX variant_by_rank ON variant (finding, rank, depends_on, op_count, runner, message);

-- What people and `replay` said about a finding. An event without a status is only a note.
CREATE TABLE event (
  id TEXT PRIMARY KEY NOT NULL,
  finding TEXT NOT NULL REFERENCES finding,
  time TEXT NOT NULL,
  author TEXT NOT NULL,
  mlir_version TEXT NOT NULL,
  status TEXT,
  link TEXT,
  duplicate_of TEXT,
  note TEXT
);
CREATE INDEX event_by_time ON event (finding, time, id);

-- A finding that a campaign begun after its fix has hit is new again.
CREATE VIEW findings AS
SELECT f.id, f.kind, f.pattern, f.root_op,
  CASE WHEN e.status IS NULL OR (e.status = 'fixed' AND latest.started > e.time) THEN 'new'
       ELSE e.status END AS status,
  coalesce(e.status = 'fixed' AND latest.started > e.time, 0) AS reopened,
  f.hits, v.depends_on, v.op_count, v.runner, v.message,
  (SELECT link FROM event WHERE finding = f.id AND link IS NOT NULL
   ORDER BY time DESC, id DESC LIMIT 1) AS link,
  e.duplicate_of, e.time AS status_time,
  f.first_seen, f.first_campaign, earliest.mlir_version AS first_mlir_version,
  f.last_seen, f.last_campaign, latest.mlir_version AS last_mlir_version
FROM finding AS f
LEFT JOIN variant AS v
  ON v.rowid = (SELECT rowid FROM variant WHERE finding = f.id ORDER BY rank LIMIT 1)
LEFT JOIN event AS e
  ON e.rowid = (SELECT rowid FROM event WHERE finding = f.id AND status IS NOT NULL
                ORDER BY time DESC, id DESC LIMIT 1)
LEFT JOIN campaign AS earliest ON earliest.id = f.first_campaign
LEFT JOIN campaign AS latest ON latest.id = f.last_campaign;

-- Every pattern with its counts over all campaigns, and its latest proof.
CREATE VIEW patterns AS
SELECT c.pattern, c.attempts, c.firings, c.proved, c.handles_lost,
  p.verdict, p.scope, p.assumes, p.counts
FROM (SELECT pattern, sum(attempts) AS attempts, sum(firings) AS firings, sum(proved) AS proved,
        sum(handles_lost) AS handles_lost
      FROM (SELECT pattern, attempts, firings, proved, handles_lost FROM pattern_count
            UNION ALL SELECT pattern, 0, 0, 0, 0 FROM proof)
      GROUP BY pattern) AS c
LEFT JOIN proof AS p
  ON p.rowid = (SELECT rowid FROM proof WHERE pattern = c.pattern
                ORDER BY time DESC, campaign DESC LIMIT 1);
